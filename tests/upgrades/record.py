"""Runs a release, and keeps what it stored and what it answered, for test_upgrades.py. Do it once for each release:

    mkdir /tmp/release && git archive TAG | tar -x -C /tmp/release
    uv run python -m tests.upgrades.record /tmp/release

The release runs on this checkout's libraries, so record it before they change.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.rig.mailbox import Mailbox
from tests.rig.program import http_client
from tests.rig.services import Postgres, find_program
from tests.rig.site import Site
from tests.upgrades.everything import Everything

RELEASES = Path(__file__).parents[1] / "data/releases"


def record_release(source):
    folder = RELEASES / tomllib.loads((source / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as unfinished, closing(Postgres()) as postgres:
        record(Path(unfinished), postgres, warm_engine=False, PYTHONPATH=str(source))
        shutil.copytree(unfinished, folder)  # It refuses a folder that is there: a release is recorded only once.


def record(folder, postgres, **release):
    """`release` is the options that make a Site run it. With none, this checkout is recorded."""
    with Mailbox() as mailbox, Site(migrated=False, EMAIL_URL=mailbox.url, **release) as site:
        server = site.serve(workers=1)
        everything = Everything(server, mailbox)
        everything.make()
        _stop_workers(server)
        everything.leave_work_waiting()
        facts = _facts(everything, server)
        server.kill()  # As a crash leaves it, with its last writes in the -wal file.
        _pack(site.folder, folder / "data-directory.tar.xz")
        _succeed(site, "backup", folder / "sqlite.backup")
    (folder / "facts.json.gz").write_bytes(gzip.compress(json.dumps(facts, indent=1).encode()))
    with Site(postgres, migrated=False, **release) as site:
        _succeed(site, "restore", folder / "sqlite.backup")
        _succeed(site, "backup", folder / "postgres.backup")
        (folder / "postgres.sql.gz").write_bytes(gzip.compress(_dump(site.environment["DATABASE_URL"])))


def _stop_workers(server):
    for worker in server.workers():
        worker.suspend()  # A dead one would be replaced.
        server.site.workers.append(worker)


def _facts(everything, server):
    return {
        "recorded_at": datetime.now(UTC).isoformat(),
        "games": everything.games,
        "links": everything.links,
        "cookies": everything.cookies,
        "tokens": {name: player.token for name, player in everything.players.items()},
        "answers": [_answer(everything, server, who, path) for who, path in _questions(everything)],
    }


def _questions(everything):
    games = everything.games
    for game_id in games.values():
        yield "Hilda", f"/api/v1/games/{game_id}"
    for name in ("Hilda", "Ivar", "Astrid", "Master", everything.players["guest"].name):
        yield "guest", f"/api/v1/players/{name}"
        yield "guest", f"/api/v1/players/{name}/games"
    for label in ("escaped", "won at morris", "resigned"):
        yield "Hilda", f"/api/v1/games/{games[label]}/review"
    for import_id in everything.imports:
        yield "Hilda", f"/api/v1/imports/{import_id}"
    for event_id in everything.events:
        yield "Astrid", f"/api/v1/events/{event_id}"
    for route in everything.routes:
        yield "Hilda", f"/api/v1/{route}"
    for part in ("notes", "conditional-moves"):
        yield "Ivar", f"/api/v1/games/{games['first of a match']}/{part}"
    yield "Ivar", f"/api/v1/games/{games['time given']}/chat"
    yield "Astrid", f"/api/v1/games/{games['with a closed account']}/chat"
    yield "Astrid", "/account/data"
    yield "Bjorn", "/account/data"


def _answer(everything, server, who, path):
    with http_client(server.url) as client:
        if path.startswith("/api/"):
            client.headers["Authorization"] = f"Bearer {everything.players[who].token}"
        else:
            client.cookies = everything.cookies[who]
        return {"who": who, "path": path, "json": client.get(path).raise_for_status().json()}


def _pack(data_dir, path):
    def anonymous(entry):
        return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(path, "w:xz") as archive:
        for file in sorted(data_dir.iterdir()):
            if file.is_file() and file.suffix != ".log":
                archive.add(file, file.name, filter=anonymous)


def _dump(url):
    command = [find_program(["pg_dump"], "`apt install postgresql`"), "--no-owner", "--inserts", url]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.startswith(b"\\"))  # Without psql's own commands, it is SQL.


def _succeed(site, *arguments):
    result = site.run(*map(str, arguments))
    assert result.returncode == 0, result.stderr


if __name__ == "__main__":
    record_release(Path(sys.argv[1]).resolve())
