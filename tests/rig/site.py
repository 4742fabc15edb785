"""A site: its settings, and any number of `serve` processes over them."""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import platformdirs
import psutil

from tests.rig.services import Redis, free_port
from tests.rig.waiting import until

COMMAND = [sys.executable, "-m", "hnefatafl_site"]
_SITE_VARIABLES = ("HNEFATAFL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "NUMBA_", "DJANGO_")


def clean_environment():
    """The developer's own site must never be what the tests run on."""
    return {name: value for name, value in os.environ.items() if not name.startswith(_SITE_VARIABLES)}


@cache
def _compiled_engine():
    """Compiled before any site needs it, so that no test's patience is spent on that."""
    shared = platformdirs.user_cache_path("hnefatafl") / "test-sites"
    shared.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "engine-cache").symlink_to(shared)
        environment = clean_environment() | {"HNEFATAFL_DATA_DIR": folder}
        subprocess.run([*COMMAND, "engine"], env=environment, stdin=subprocess.DEVNULL, check=True)
    return shared


class Site:
    """With `postgres`, it gets a database and a Redis of its own. Without, it runs embedded."""

    def __init__(self, postgres=None, *, command=COMMAND, warm_engine=True, **variables):
        self._folder = tempfile.TemporaryDirectory(prefix="hnefatafl-site-")
        self.folder = Path(self._folder.name)
        self.command = command
        self.redis = Redis() if postgres else None
        self.environment = clean_environment() | {"HNEFATAFL_DATA_DIR": str(self.folder)}
        if postgres:
            self.environment |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": self.redis.url}
        self.environment |= variables
        self.servers = []
        self.workers = []
        if warm_engine:
            (self.folder / "engine-cache").symlink_to(_compiled_engine())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (*self.servers, *self.workers):
            process.kill()
        if self.redis:
            self.redis.close()
        self._folder.cleanup()

    def serve(self, workers=0, *arguments):
        server = Server(self, ["--workers", str(workers), *arguments])
        self.servers.append(server)
        server.start()
        return server

    def add_worker(self):
        worker = Worker(self)
        self.workers.append(worker)
        worker.start()
        return worker

    def run(self, *arguments, **variables):
        environment = self.environment | variables
        return subprocess.run(
            [*self.command, *arguments], env=environment, cwd=self.folder, capture_output=True, text=True, timeout=600
        )

    def shell(self, code):
        """Runs code on the site's database. It can import the tests' helpers."""
        result = self.run("shell", "-v", "0", "-c", code, PYTHONPATH=str(Path(__file__).parents[2]))
        assert result.returncode == 0, result.stderr
        return result.stdout

    def age(self, game_id, seconds):
        """Moves a game into the past, as if that long had gone by since its last change."""
        self.shell(
            "from datetime import timedelta; from django.db.models import F; "
            f"from games.play.models import Game, Seat; ago = timedelta(seconds={seconds}); "
            f"Seat.objects.filter(game_id={game_id!r}).update(seen_at=F('seen_at') - ago); "
            f"Game.objects.filter(pk={game_id!r}).update("
            "turn_started_at=F('turn_started_at') - ago, deadline=F('deadline') - ago, version=F('version') + 1)"
        )


class Worker:
    """One that is no server's child."""

    def __init__(self, site):
        self.site = site
        self._log = site.folder / f"worker-{len(site.workers)}.log"

    @property
    def whole_log(self):
        return self._log.read_text()

    def start(self):
        site = self.site
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*site.command, "worker"], env=site.environment, cwd=site.folder, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server:
    def __init__(self, site, arguments):
        self.site = site
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*site.command, "serve", "--port", str(self.port), *arguments]
        self._log = site.folder / f"serve-{self.port}.log"
        self._earlier_logs = ""

    @property
    def log(self):
        return self._log.read_text()

    @property
    def whole_log(self):
        """Of every start, where `log` is of the last."""
        return self._earlier_logs + self.log

    def start(self):
        if self._log.exists():
            self._earlier_logs += self.log
        self.last_down_at = time.time()
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, env=self.site.environment, cwd=self.site.folder, stdout=log, stderr=log
            )
        until(lambda: self._listens() or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log

    def _listens(self):
        asked_at = time.time()
        if self.url in self.log:
            return True
        self.last_down_at = asked_at
        return False

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def stop(self):
        """As a deploy does."""
        self.process.terminate()
        self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()
