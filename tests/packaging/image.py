"""Builds the Dockerfile, and runs it as the compose file does: uv run python -m tests.packaging.image"""

import argparse
import json
import random
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.languages.catalogues import LANGUAGES, translation_of
from tests.packaging.buildah import Buildah, Container
from tests.packaging.test_compose import ROOT, services
from tests.rig.program import Program, http_client
from tests.rig.services import Postgres, Redis, free_port
from tests.rig.waiting import until

COMPILING_S = 600
DOCKERS_GRACE = "10s"


class Service(Container):
    """One of the compose file's. With no network of its own, it takes a free port, and its parts by their URLs."""

    def __init__(self, buildah, image, described, parts):
        port = str(free_port())
        self.url = f"http://127.0.0.1:{port}"
        environment = {name: parts.get(name, value) for name, value in described["environment"].items()}
        super().__init__(buildah, image, environment)
        self._command = [word.replace("8000", port) for word in described["command"]]
        self._health_check = [word.replace("8000", port) for word in described["healthcheck"]["test"][1:]]
        self._grace_s = int(described.get("stop_grace_period", DOCKERS_GRACE).removesuffix("s"))

    def is_healthy(self):
        return self.run(*self._health_check).returncode == 0

    def up(self):
        self.start(self._command)

    def down(self):
        return self.stop(self._grace_s)

    def wait_until_healthy(self):
        until(lambda: not self.is_running or self.is_healthy(), 180)
        assert self.is_running, self.log


def runs_as_its_own_user(site, worker):
    assert site.run("id", "-un").stdout == b"hnefatafl\n"
    assert site.run("id", "-u").stdout != b"0\n"
    assert site.run("touch", "/usr/local/bin/hnefatafl").returncode != 0


def is_healthy_only_once_started(site, worker):
    assert not site.is_healthy()
    assert b"No worker is running" in worker.run("hnefatafl", "worker", "--check").stderr
    for service in (site, worker):
        service.up()
    for service in (site, worker):
        service.wait_until_healthy()


def serves_pages_in_every_language(site, worker):
    with http_client(site.url) as browser:
        for language in LANGUAGES:
            asked = {"Accept-Language": language}
            assert f">{translation_of('Puzzles', language)}<" in browser.get("/", headers=asked).text
            words = json.dumps(translation_of("Your turn", language, "djangojs"))
            assert words in browser.get("/words.js", headers=asked).text


def serves_files_with_their_types(site, worker):
    types = {
        "/healthz": "application/json",
        "/rules/copenhagen": "text/html",
        "/puzzles": "text/html",
        "/static/js/site.js": "text/javascript",
        "/static/css/base.css": "text/css",
        "/static/admin/css/base.css": "text/css",
        "/static/art/icon.svg": "image/svg+xml",
        "/app/icons/small.png": "image/png",
    }
    with http_client(site.url) as browser:
        for path, wanted in types.items():
            assert browser.get(path).raise_for_status().headers["Content-Type"].startswith(wanted), path


def plays_a_whole_game_against_the_computer(site, worker):
    program, dice = Program(site), random.Random(1)
    until(lambda: program.get("engine")["status"] == "ready", COMPILING_S)
    game_id = program.create(opponent="master", side="attackers")
    with program.watch(game_id) as line:
        while (state := line.until())["status"] != "over":
            if state["to_move"] == "attackers" and state["turn_id"] == program.read(game_id)["turn_id"]:
                program.act(game_id, "move", move=dice.choice(state["legal"]), turn_id=state["turn_id"])
    assert state["outcome"]["winner"] == "defenders", state


def keeps_its_key_and_games_over_a_restart(site, worker):
    program = Program(site)
    game_id, key = program.create(), site.run("cat", "/data/secret_key").stdout
    assert site.down() == 0
    site.up()
    site.wait_until_healthy()
    assert key
    assert site.run("cat", "/data/secret_key").stdout == key
    assert Program(site, program.token).read(game_id)["status"] == "waiting"


def writes_a_backup_to_standard_output(site, worker):
    backup = site.run("hnefatafl", "backup", "-")
    assert (backup.returncode, bool(backup.stdout)) == (0, True), backup.stderr


def logs_no_error(site, worker):
    for service in (site, worker):
        assert "Traceback" not in service.log, service.log


CHECKS = (
    runs_as_its_own_user,
    is_healthy_only_once_started,
    serves_pages_in_every_language,
    serves_files_with_their_types,
    plays_a_whole_game_against_the_computer,
    keeps_its_key_and_games_over_a_restart,
    writes_a_backup_to_standard_output,
    logs_no_error,
)


def check(buildah, image, described):
    with closing(Postgres()) as postgres, closing(Redis()) as redis, ExitStack() as running:
        parts = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site, worker = (Service(buildah, image, described[name], parts) for name in ("site", "worker"))
        for service in (site, worker):
            running.callback(service.down)
        for each in CHECKS:
            each(site, worker)
            print(f"The image {each.__name__.replace('_', ' ')}.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stand-in", action="store_true", help="make the base from Debian's packages, and pull none")
    stand_in, described = parser.parse_args().stand_in, services({})
    with tempfile.TemporaryDirectory(prefix="hnefatafl-image-") as folder:
        buildah = Buildah(Path(folder))
        base = ["--from", buildah.build_stand_in()] if stand_in else []
        check(buildah, buildah.build(ROOT, "hnefatafl", *base), described)


if __name__ == "__main__":
    main()
