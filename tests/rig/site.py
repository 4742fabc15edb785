"""A site: its settings, and any number of `serve` processes over them."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path

import psutil
from django.contrib.auth.hashers import make_password
from django.db.models import F

from tests.rig.databases import run_on_database
from tests.rig.engine import ROOT, compile_engine, lend_cache
from tests.rig.services import Redis, free_port
from tests.rig.waiting import until

COMMAND = [sys.executable, "-m", "hnefatafl_site"]
_SITE_VARIABLES = ("HNEFATAFL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "NUMBA_CACHE", "DJANGO_")
_SQLITE_FILE = "hnefatafl.sqlite3"


def clean_environment():
    """The developer's own site must never be what the tests run on."""
    # Without bytecode, each of the many processes that tests start would parse all of Django again.
    unwanted = (*_SITE_VARIABLES, "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}


def _migrate(folder, **variables):
    environment = clean_environment() | {"HNEFATAFL_DATA_DIR": folder} | variables
    for command in ("migrate", "createcachetable"):
        subprocess.run([*COMMAND, command, "-v", "0"], env=environment, cwd=folder, check=True)


@cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        _migrate(folder)
        with closing(sqlite3.connect(Path(folder, _SQLITE_FILE))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Path(folder, _SQLITE_FILE).read_bytes()


@cache
def _migrated_template(postgres):
    url = postgres.new_database()
    with tempfile.TemporaryDirectory() as folder:
        _migrate(folder, DATABASE_URL=url)
    return url.rpartition("/")[2]


class Site:
    """With `postgres`, it gets a database and a Redis of its own. Without, it runs embedded.

    Its database is a copy of one that was migrated once, or empty if not `migrated`. Its engine is compiled
    already, or if not `warm_engine` is compiled by the site itself, with no bounds checks, as a host's is.
    """

    def __init__(self, postgres=None, *, command=COMMAND, migrated=True, warm_engine=True, **variables):
        self._folder = tempfile.TemporaryDirectory(prefix="hnefatafl-site-")
        self.folder = Path(self._folder.name)
        self.command = command
        self.redis = Redis() if postgres else None
        self.environment = clean_environment() | {"HNEFATAFL_DATA_DIR": str(self.folder)}
        if postgres:
            url = postgres.new_database(_migrated_template(postgres) if migrated else "template1")
            self.environment |= {"DATABASE_URL": url, "REDIS_URL": self.redis.url}
        elif migrated:
            (self.folder / _SQLITE_FILE).write_bytes(_migrated_sqlite())
        self.environment |= variables
        self.servers = []
        self.workers = []
        self._warm_engine = warm_engine
        if warm_engine:
            lend_cache(self.folder)
        else:
            self.environment.pop("NUMBA_BOUNDSCHECK", None)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (*self.servers, *self.workers):
            process.kill()
        if self.redis:
            self.redis.close()
        self._folder.cleanup()

    def serve(self, workers=0, *arguments):
        if workers and self._warm_engine:
            compile_engine()
        server = Server(self, ["--workers", str(workers), *arguments])
        self.servers.append(server)
        server.start()
        return server

    def add_worker(self):
        if self._warm_engine:
            compile_engine()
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
        result = self.run("shell", "-v", "0", "-c", code, PYTHONPATH=str(ROOT))
        assert result.returncode == 0, result.stderr
        return result.stdout

    def on_database(self, function):
        """Calls it in this process, with the site's database as Django's own. The settings stay the tests'."""
        return run_on_database(self.environment, function)

    def add_members(self, *names):
        """Their tokens, by name."""

        def add():
            from accounts.models import Player
            from accounts.tokens import issue_token

            members = [Player.objects.create(name=name, password=make_password(None)) for name in names]
            return {member.name: issue_token(member) for member in members}

        return self.on_database(add)

    def age(self, game_id, seconds):
        """Moves a game into the past, as if that long had gone by since its last change."""
        ago = timedelta(seconds=seconds)

        def move_back():
            from games.play.downtime import raise_doubt
            from games.play.models import Game, Seat

            Seat.objects.filter(game_id=game_id).update(seen_at=F("seen_at") - ago)
            Game.objects.filter(pk=game_id).update(
                turn_started_at=F("turn_started_at") - ago, deadline=F("deadline") - ago, version=F("version") + 1
            )
            raise_doubt()

        self.on_database(move_back)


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
        # A site that sends mail must know its address.
        address = {"HNEFATAFL_URL": self.url} if "EMAIL_URL" in self.site.environment else {}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, env=address | self.site.environment, cwd=self.site.folder, stdout=log, stderr=log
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
