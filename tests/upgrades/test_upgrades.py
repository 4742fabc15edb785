"""What each release stored opens whole: its data directory, its Postgres database, and its backups of both.

tests/data/releases has a folder for each, made by record.py. This checkout is recorded too, as the next release.
"""

import gzip
import json
import subprocess
import sys
import tarfile
from datetime import datetime, timedelta

import psycopg
import pytest
from django.conf import global_settings
from django.db import connection
from django.test import Client

from games.play.downtime import OutageMonitor
from games.play.models import Game
from games.play.policy import Policy
from hnefatafl_site.serving import startup
from tests.boards import SHUFFLE
from tests.games.play.match import Match
from tests.rig.engine import ROOT
from tests.rig.program import Program, http_client
from tests.rig.site import clean_environment
from tests.rig.waiting import until
from tests.site.commands import contents, inside, succeeds
from tests.site.visits import PASSWORD, sign_in
from tests.upgrades.everything import DAYS, HOUR
from tests.upgrades.record import RELEASES, record

# These depend on when they are asked, or are worked out afresh from what is stored.
_CHANGING = {"version", "presence", "deviation", "win_chance", "start_win_chance", "judgement", "why", "message"}
_CHANGING_IN_A_CLASS = {"here", "revision"}  # Who was seen just now, and a digest that includes it.
_CLOCKS = "remaining_ms"
_RECORDING_MS = 60_000  # The clocks ran on while the answers were recorded. The day since must cost nothing.
VERSIONS = sorted(folder.name for folder in RELEASES.iterdir())
SOURCES = {
    "invitation": "invitation",
    "escaped": "invitation",
    "challenge": "challenge",
    "against the computer": "computer",
    "a mill": "local",
    "rematch": "rematch",
    "paired": "lobby",
    "imported": "import",
}

pytestmark = pytest.mark.usefixtures("any_database")
every_release_and_the_next = pytest.mark.parametrize("release", [*VERSIONS, "next"], indirect=True)
# It stored no source or policy with a game, so migrations work them out.
first_release = pytest.mark.parametrize("release", ["0.1.0"], indirect=True)


class Release:
    def __init__(self, folder):
        self.folder = folder
        facts = json.loads(gzip.decompress((folder / "facts.json.gz").read_bytes()))
        self.recorded_at = datetime.fromisoformat(facts["recorded_at"])
        self.games, self.links, self.answers = facts["games"], facts["links"], facts["answers"]
        self.tokens, self.cookies = facts["tokens"], facts["cookies"]

    def leave_in(self, site, what):
        if what.endswith(".backup"):
            succeeds(site, "restore", self.folder / what)
            return
        with tarfile.open(self.folder / "data-directory.tar.xz") as archive:
            # A site on Postgres has only its key there.
            files = [file for file in archive if what == "data directory" or file.name == "secret_key"]
            archive.extractall(site.folder, files, filter="data")
        if what == "database":
            with psycopg.connect(site.environment["DATABASE_URL"]) as database:
                database.execute(gzip.decompress((self.folder / "postgres.sql.gz").read_bytes()))

    def program(self, name):
        return Client(headers={"Authorization": f"Bearer {self.tokens[name]}"})

    def browser(self, name):
        browser = Client()
        browser.cookies.load(self.cookies[name])
        return browser


@pytest.fixture(scope="module")
def next_release(tmp_path_factory, postgres):
    record(folder := tmp_path_factory.mktemp("next-release"), postgres)
    return Release(folder)


@pytest.fixture
def release(request):
    return request.getfixturevalue("next_release") if request.param == "next" else Release(RELEASES / request.param)


@pytest.fixture
def site_with(release, new_site, request):
    def make(database, what):
        site = new_site(request.getfixturevalue("postgres") if database == "postgres" else None, migrated=False)
        release.leave_in(site, what)
        return site

    return make


def differences(old, new, place):
    """What the release said and this one does not. New fields are no difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - _CHANGING - (_CHANGING_IN_A_CLASS if "/classes/" in place else set()):
            yield from differences(old[key], new.get(key, "nothing"), f"{place} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place} {index}")
    elif old != new and not (_CLOCKS in place and old and new and abs(old - new) < _RECORDING_MS):
        yield f"{place}: {old!r} became {new!r}"


def act(client, game_id, **action):
    response = client.post(f"/api/v1/games/{game_id}/actions", action, content_type="application/json")
    assert response.status_code == 200, response.text
    return response.json()


def read(client, route):
    return client.get(f"/api/v1/{route}").json()


def check_no_row_is_lost(release):
    with connection.cursor() as cursor:
        for table, rows in contents(release.folder / "sqlite.backup").items():
            cursor.execute(f"SELECT count(*) FROM {table}")
            assert cursor.fetchone()[0] >= len(rows), table


def check_the_answers_are_the_same(release):
    found = []
    for answer in release.answers:
        who, path = answer["who"], answer["path"]
        response = (release.program(who) if path.startswith("/api/") else release.browser(who)).get(path)
        assert response.status_code == 200, path
        found += differences(answer["json"], json.loads(response.getvalue()), path)
    assert found == []


def check_everybody_gets_in(release):
    signed_in = Client()
    assert signed_in.post("/account/login/", {"login": "Astrid", "password": PASSWORD}).status_code == 302
    for browser in (signed_in, release.browser("Astrid")):
        assert "Loki" in browser.get("/account").text, "whom she has blocked"
    assert release.links["guest"] in release.browser("browsing guest").get("/guest").text
    assert Client().get(release.links["guest"]).status_code == 200
    assert "Astrid" in Client().get(release.links["stop reminders"]).text
    report = release.browser("Sigrun").get("/admin/accounts/report/1/change/").text
    assert ("Rude in the chat" in report, "Þú tapar &lt;b&gt;alltaf&lt;/b&gt; 🐺" in report) == (True, True)
    for name in ("Loki", "Gone"):
        assert release.program(name).post("/api/v1/games/nonesuch/join").status_code == 401


def check_the_pages_open(release):
    browser, games = release.browser("Astrid"), release.games
    for game_id in games.values():
        assert browser.get(f"/games/{game_id}").status_code == 200
    for path in ("/", "/lobby", "/leaderboards", "/players/Hilda", f"/games/{games['escaped']}/analysis"):
        assert browser.get(path).status_code == 200, path
    exported = browser.get(f"/api/v1/games/{games['imported']}/export").getvalue().decode()
    assert ("Åsa" in exported, "A bold reply" in exported) == (True, True)


def check_each_game_has_its_source_and_policy(release):
    games = {label: read(release.program("Hilda"), f"games/{game_id}") for label, game_id in release.games.items()}
    for label, source in SOURCES.items():
        assert games[label]["source"] == source, label
    for label, game in games.items():
        forbidden = ["takeback"] if game["rated"] or game["variant"] == "tabula" else []
        policy = Policy(forbidden=["rematch"], legs=2) if label == "first of a match" else Policy(forbidden=forbidden)
        assert game["policy"] == policy.as_json(), label


def check_play_goes_on(release):
    games, hilda, ivar = release.games, release.program("Hilda"), release.program("Ivar")
    assert act(ivar, games["draw offered"], type="accept", kind="draw")["outcome"]["reason"] == "agreement"
    assert act(ivar, games["takeback offered"], type="accept", kind="takeback")["ply"] == 2
    for label in ("invitation", "challenge"):
        assert ivar.post(f"/api/v1/games/{games[label]}/join").json()["status"] == "playing"
    state = read(ivar, f"games/{games['a move from too many repetitions']}")
    state = act(ivar, state["id"], type="move", move=SHUFFLE[3], turn_id=state["turn_id"])
    assert state["outcome"]["reason"] == "repetition"

    programs = {"Hilda": hilda, "Ivar": ivar, "Astrid": release.program("Astrid")}
    for label, game_id in games.items():
        if (state := read(hilda, f"games/{game_id}"))["legal"] and label != "computer to move":
            mover = programs.get(state["players"][state["turn"]]["name"], release.program("guest"))
            if state["paused"] == "holiday":
                mover.post("/api/v1/holiday", {"type": "end"}, content_type="application/json")
            after = act(mover, game_id, type="move", move=state["legal"][0], turn_id=state["turn_id"])
            assert after["ply"] > state["ply"], label

    before = read(hilda, "players/Hilda")["ratings"]["brandubh"]
    act(ivar, games["time given"], type="resign")
    after = read(hilda, "players/Hilda")["ratings"]["brandubh"]
    assert (after["games"], after["rating"] > before["rating"]) == (before["games"] + 1, True)
    [seek] = read(hilda, "lobby")["seeks"]
    taken = hilda.post("/api/v1/lobby/actions", {"type": "accept", "seek": seek["id"]}, content_type="application/json")
    assert taken.status_code == 200, taken.text
    assert read(hilda, "players/Astrid/games")["items"][0]["variant"] == "fetlar"


@every_release_and_the_next
@pytest.mark.parametrize(
    ("database", "what"),
    [
        ("sqlite", "data directory"),
        ("postgres", "database"),
        ("sqlite", "postgres.backup"),
        ("postgres", "sqlite.backup"),
    ],
)
def test_all_that_a_release_stored_is_there_and_works(release, site_with, time, settings, database, what):
    # Sessions, guests and evidence all lapse in the end, so the upgrade is always on the day after.
    time.now = release.recorded_at + timedelta(days=1)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    [settings.SESSION_COOKIE_NAME] = [name for name in release.cookies["Astrid"] if name.startswith("hnefatafl_")]
    with inside(site_with(database, what)):
        startup.prepare_database()
        OutageMonitor().beat()
        if database == "sqlite":  # Otherwise a query with no order would pass here, and vary on Postgres.
            connection.cursor().execute("PRAGMA reverse_unordered_selects = ON")
        check_no_row_is_lost(release)
        check_the_answers_are_the_same(release)
        check_everybody_gets_in(release)
        check_the_pages_open(release)
        check_each_game_has_its_source_and_policy(release)
        check_play_goes_on(release)


@every_release_and_the_next
@pytest.mark.parametrize(("database", "what"), [("sqlite", "data directory"), ("postgres", "database")])
def test_a_server_upgrades_a_site_and_finishes_the_work_that_was_waiting(release, site_with, database, what):
    server = site_with(database, what).serve(workers=1)
    hilda = Program(server, release.tokens["Hilda"])
    until(lambda: hilda.read(release.games["computer to move"])["ply"], 300)
    until(lambda: hilda.get(f"games/{release.games['resigned']}/review")["status"] == "done", 300)
    state = hilda.read(release.games["time given"])
    assert hilda.move(state["id"], state["legal"][0])["ply"] == state["ply"] + 1
    with http_client(server.url) as browser:
        sign_in(browser, "Bjorn")
        # By another name, every browser's cookie would go unread.
        assert {name for name in release.cookies["Bjorn"] if name.startswith("hnefatafl_")} < set(browser.cookies)
    assert "Traceback" not in server.log


@first_release
@pytest.mark.parametrize(("database", "what"), [("sqlite", "data directory"), ("postgres", "database")])
@pytest.mark.parametrize(("clock", "wait"), [(HOUR, timedelta(seconds=30)), (DAYS, timedelta(days=3))])
def test_a_game_from_the_lobby_keeps_its_wait_for_a_first_move(release, site_with, database, what, clock, wait):
    with inside(site_with(database, what)), connection.cursor() as cursor:
        change = "UPDATE play_game SET time_control = %s, is_correspondence = %s WHERE paired"
        cursor.execute(change, [json.dumps(clock), clock == DAYS])
        startup.prepare_database()
        Game.objects.update(deadline=None)
        match = Match.of(release.games["paired"])
        game = match.play(match.state["legal"][0]).table.game
        assert game.deadline - game.turn_started_at == wait


@first_release
def test_games_that_the_release_makes_during_an_upgrade_open(release, site_with):
    with inside(site_with("sqlite", "data directory")):
        startup.prepare_database()
        Game.objects.update(source="", policy=None)
        assert Match.of(release.games["imported"]).state["players"]["attackers"]["name"] == "Åsa"
        assert Match.of(release.games["time given"]).state["policy"]["forbidden"] == ["takeback"]


@pytest.mark.parametrize("release", VERSIONS, indirect=True)
def test_the_release_could_still_write_to_these_tables(release, new_site):
    """Servers are upgraded one at a time, and those that are left know nothing of new columns."""
    with inside(new_site()), connection.cursor() as cursor:
        for table, rows in contents(release.folder / "sqlite.backup").items():
            if rows:
                columns = connection.introspection.get_table_description(cursor, table)
                assert rows[0].keys() <= {column.name for column in columns}, table
                required = {column.name for column in columns if not column.null_ok and column.default is None}
                assert required - rows[0].keys() == set(), f"{table} needs null=True or a db_default"


def test_the_recorder_starts_without_the_settings_that_pytest_gives_it():
    subprocess.run(
        [sys.executable, "-c", "import tests.upgrades.record"], env=clean_environment(), cwd=ROOT, check=True
    )
