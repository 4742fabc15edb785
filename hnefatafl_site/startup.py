"""What `serve` makes sure of before it listens. Each failure is one line that says what to do."""

import errno
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

_MIGRATION_LOCK = 0x7461666C  # "tafl"
_LONGEST_MIGRATION_S = 24 * 60 * 60


def check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535 with --port.")
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        elif error.errno == errno.EACCES:
            advice = f"You may not listen on port {port}. Choose one above 1023 with --port."
        else:
            advice = f"Cannot listen on {host}. Give --host an address of this machine, or 0.0.0.0 for all."
        raise CommandError(advice) from error


def migrate() -> None:
    with explaining_database_errors(), only_process_migrating():
        migrate_alone()


def migrate_alone() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    call_command("createcachetable", verbosity=0)


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, psycopg.Error, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]
        if connection.vendor == "postgresql":
            advice = "Check DATABASE_URL, and that Postgres is running"
        else:
            advice = f"Check the files in {settings.DATA_DIR}, or set HNEFATAFL_DATA_DIR"
        raise CommandError(f"Cannot use the database ({cause}). {advice}.") from error
    finally:
        connection.close()


@contextmanager
def only_process_migrating() -> Iterator[None]:
    """Waits for its turn. Either lock ends with the process that holds it."""
    if connection.vendor == "postgresql":
        # Outside the pool, which would hide the cause of a failure behind its own timeout.
        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as lock:
            lock.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
    else:
        # An empty database is a file lock that works on every system.
        with closing(sqlite3.connect(settings.DATA_DIR / "migration.lock", timeout=_LONGEST_MIGRATION_S)) as file:
            file.execute("BEGIN EXCLUSIVE")
            yield
