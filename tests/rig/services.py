"""A Postgres and a Redis of the tests' own."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.rig.disks import SmallDisk
from tests.rig.waiting import until


class MissingProgram(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_program(names, packages, folders=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgram(f"{names[0]} is missing: install it with {packages}")


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Postgres:
    """Unless `durable`, it does not wait for the disk, which only a crash of the whole machine would show.

    With `disk_mb`, its files are on a `disk` of that size, which can be filled.
    """

    def __init__(self, *, durable=False, disk_mb=None):
        self._settings = [f"fsync={'on' if durable else 'off'}", "max_connections=200"]
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = find_program(["initdb"], "`apt install postgresql` or `brew install postgresql`", debian)
        self._bin = Path(initdb).resolve().parent
        self._folder = tempfile.mkdtemp(prefix="hnefatafl-postgres-")
        self._numbers = itertools.count()
        self._frozen = []
        self.port = free_port()
        # Postgres refuses to run as root.
        self._as = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._as["user"] = "nobody"
        self.disk = SmallDisk(self._folder, disk_mb, self._as.get("user")) if disk_mb else None
        self._data = self.disk.path / "data" if self.disk else "data"
        if self.disk:
            self._settings += ["max_wal_size=64MB", "wal_recycle=off"]
        options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", self._data, *options], check=True, **self._as)
        self.start()

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", *(f"--{each}" for each in self._settings)]
        self.last_down_at = time.time()
        self.process = subprocess.Popen([self._bin / "postgres", "-D", self._data, *options], **self._as)
        until(self._answers)

    @property
    def is_running(self):
        return self.process.poll() is None

    def start_if_stopped(self):
        """As a supervisor does. One that is recovering may yet give up."""
        until(lambda: not self.is_running or self._answers())
        if not self.is_running:
            self.start()

    def use_up_log(self):
        """Goes on to the write-ahead log's next file, as it does by itself after every 16 MB."""
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute("SELECT pg_switch_wal()")

    def _answers(self):
        asked_at = time.time()
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            self.last_down_at = asked_at
            return False
        return True

    def stop(self):
        self.thaw()
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def freeze(self):
        """It hangs: connections stay open, and nothing answers."""
        postmaster = psutil.Process(self.process.pid)
        postmaster.suspend()  # First, so that it starts no more.
        until(lambda: postmaster.status() == psutil.STATUS_STOPPED)
        self._frozen = [*postmaster.children(), postmaster]
        self._signal_frozen(signal.SIGSTOP)

    def thaw(self):
        self._signal_frozen(signal.SIGCONT)
        self._frozen = []

    def crash(self):
        """Every process dies at once, so the next start recovers from the log. What the kernel holds survives."""
        self.freeze()
        self._signal_frozen(signal.SIGKILL)
        self.process.wait()
        until(lambda: all(map(_has_ended, self._frozen)))
        self._frozen = []

    def _signal_frozen(self, number):
        for process in self._frozen:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def close(self):
        self.stop()
        if self.disk:
            self.disk.close()
        shutil.rmtree(self._folder)


class Redis:
    def __init__(self):
        self._program = find_program(["redis-server"], "`apt install redis-server` or `brew install redis`")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        until(self._answers)

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop
