import gc
import os
import sys
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from importlib import import_module
from unittest import mock

import pytest

from games.engine.cache import use_cache
from tests.rig import selection
from tests.rig.engine import ENGINE_CACHE, compile_engine
from tests.rig.services import MissingProgram, Postgres
from tests.rig.site import Site, clean_environment

_REAL_GAMES = "HNEFATAFL_REAL_GAMES"


def pytest_addoption(parser):
    parser.addoption(
        "--parts",
        choices=["embedded", "production"],
        default="embedded",
        help="production runs the tests that use a database or a server again, on Postgres and Redis",
    )
    parser.addoption("--no-skips", action="store_true", help="fail a skipped test, unless it lacks only the real games")


def pytest_xdist_auto_num_workers(config):
    """Tests with servers mostly wait, so two can share a core. Browsers need more, or the site's own timers run out."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    for_each_core = {"not slow": 1, "slow": 1.5}.get(config.getoption("markexpr"), 2)
    return min(int(for_each_core * cores), 12)


def pytest_configure(config):
    """Chooses the database before pytest-django reads the settings."""
    real_games = {name: os.environ[name] for name in [_REAL_GAMES] if name in os.environ}
    environment = clean_environment() | real_games
    os.environ.clear()
    os.environ.update(environment)
    if config.getoption("numprocesses"):
        return  # This process only deals the tests out. Each of the others chooses a database of its own.
    folder = tempfile.TemporaryDirectory(prefix="hnefatafl-tests-")
    config.add_cleanup(folder.cleanup)
    os.environ.update(HNEFATAFL_DATA_DIR=folder.name, DJANGO_SETTINGS_MODULE="hnefatafl_site.settings")
    # Compiled code checks no bounds unless it is told to. The tests' sites inherit this.
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    use_cache(ENGINE_CACHE)
    selection.forbid_compiling()
    sys.dont_write_bytecode = False
    config.postgres = config.missing_part = None
    if config.getoption("parts") == "production":
        try:
            os.environ["DATABASE_URL"] = _postgres(config).url()
        except MissingProgram as missing:
            config.missing_part = str(missing)

    from django.conf import settings

    if "DATABASE_URL" not in os.environ:
        # On disk, or threads could not race.
        settings.DATABASES["default"]["TEST"] = {"NAME": f"{folder.name}/test.sqlite3"}
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def _postgres(config):
    if config.postgres is None:
        config.postgres = Postgres()
        config.add_cleanup(config.postgres.close)
    return config.postgres


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    selection.mark_slow(items)  # Before -m looks for it.
    yield
    # All that collecting the tests has imported stays, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    items[:] = selection.longest_first(items)  # After pytest-django has sorted them.
    if config.getoption("parts") == "production":
        items[:] = selection.for_production(items)
    if config.missing_part:
        for item in items:
            item.add_marker(pytest.mark.skip(config.missing_part))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, str(call.excinfo.value))
    if report.skipped and item.config.getoption("no_skips") and _REAL_GAMES not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def compiled_engine():
    """Importing games.engine.tafl is what compiles it. So only a test with this fixture may, and not at collection."""
    compile_engine()
    selection.allow_compiling()


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    return _postgres(pytestconfig)


@pytest.fixture(scope="session")
def parts(pytestconfig):
    """What a Site takes in order to run on the parts that --parts names."""
    return _postgres(pytestconfig) if pytestconfig.getoption("parts") == "production" else None


@pytest.fixture(scope="session")
def _shared_server(parts):
    with Site(parts) as site:
        yield site.serve(workers=1)


@pytest.fixture(scope="module")
def _modules_server(parts):
    with Site(parts) as site:
        yield site.serve(workers=1)


@pytest.fixture
def server(request):
    """A running site with one worker, shared between tests. None of them may make it log an error."""
    is_apart = request.node.get_closest_marker("own_server")
    server = request.getfixturevalue("_modules_server" if is_apart else "_shared_server")
    logged = len(server.log)
    yield server
    assert "Traceback" not in server.log[logged:]


@pytest.fixture
def new_site(parts):
    """Makes a site for a test that kills things, or needs settings of its own."""
    with ExitStack() as sites:
        yield lambda postgres=parts, **options: sites.enter_context(Site(postgres, **options))


@pytest.fixture
def any_database(django_db_blocker):
    """Lets this process open a site's own database."""
    with django_db_blocker.unblock():
        yield


class FakeTime:
    def __init__(self):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)

    def passes(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def time(monkeypatch):
    """Time stands still in this process, until a test lets some pass."""
    fake = FakeTime()
    monkeypatch.setattr("django.utils.timezone.now", lambda: fake.now)
    return fake


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    # They are counted by a player's id, which tests use again.
    from accounts.rates import limiter

    import_module("hnefatafl_site.urls")  # A rate is declared by the module that spends it.
    limiter.cache_clear()


@pytest.fixture(autouse=True)
def _neither_server_nor_command():
    """A process that has once beaten, or run a command, makes further queries with each change to a game."""
    from games.play import downtime
    from games.play.signals import game_changed

    game_changed.disconnect(downtime.raise_doubt)
    vars(downtime.monitor).update(vars(downtime.OutageMonitor()))


@pytest.fixture(scope="session", autouse=True)
def _static_files_listed_once():
    """Every test client builds the middleware again, and would spend longer on that list than on its requests."""
    from servestatic.middleware import ServeStaticMiddleware

    list_files, files = ServeStaticMiddleware.add_files_from_finders, {}

    def list_once(middleware):
        middleware.files = files
        if not files:
            list_files(middleware)

    with mock.patch.object(ServeStaticMiddleware, "add_files_from_finders", list_once):
        yield
