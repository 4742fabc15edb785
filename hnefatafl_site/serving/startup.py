"""What `serve` makes sure of before it listens. Each failure is one line that says what to do."""

import errno
import logging
import socket
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from hashlib import sha256
from itertools import count

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from accounts.models import Player
from games.jobs import locks

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x6D696772  # "migr"
_SERVING_LOCK = "serving.lock"
_ASK_EVERY_S, _SILENT_ATTEMPTS = 0.1, 150
# Every server gets the same answer, by whatever name or pooler it reaches the database.
_POSTGRES_PLACE = """
    SELECT system_identifier, pg_database.oid, %s::regclass::oid
    FROM pg_control_system(), pg_database WHERE datname = current_database()
"""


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


def check_mail() -> None:
    if settings.MAIL and not settings.SITE_URL:
        raise CommandError(
            "Links in mail need the site's address. Set HNEFATAFL_URL, like https://tafl.example.org, "
            "or unset EMAIL_URL."
        )


def prepare_database() -> None:
    with explaining_database_errors(), only_process_migrating():
        migrate_alone()
        if settings.REDIS_URL:
            settings.REDIS_PREFIX = redis_prefix()


def redis_prefix() -> str:
    """Keeps apart the sites that share a Redis, which delivers a published message in all its databases.

    A copy of a site has the same games and players as the original, so a site is known by where its tables are.
    """
    if connection.vendor == "sqlite":
        place = socket.gethostname(), str(connection.settings_dict["NAME"])
    else:
        with connection.cursor() as cursor:
            cursor.execute(_POSTGRES_PLACE, [Player._meta.db_table])
            place = tuple(cursor.fetchone())
    # A copy of a whole disk differs only in its settings.
    redis_database = redis.ConnectionPool.from_url(settings.REDIS_URL).connection_kwargs.get("db", 0)
    return sha256(repr((place, redis_database)).encode()).hexdigest()[:12]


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


def serving() -> AbstractContextManager[None]:
    """Shows `restore` that a server runs, even if the SQLite file is too damaged to take its heartbeat."""
    return locks.shared_lock(settings.DATA_DIR / _SERVING_LOCK) if connection.vendor == "sqlite" else nullcontext()


def is_served_from_data_dir() -> bool:
    return connection.vendor == "sqlite" and locks.is_locked(settings.DATA_DIR / _SERVING_LOCK)


def only_process_migrating() -> AbstractContextManager[None]:
    """Waits for its turn. Either lock ends with the process that holds it."""
    if connection.vendor == "postgresql":
        return _postgres_lock()
    return locks.exclusive_lock(settings.DATA_DIR / "migration.lock")


@contextmanager
def _postgres_lock() -> Iterator[None]:
    """The lock belongs to a transaction. PgBouncer keeps a session open, with its locks, after its client has gone."""
    # Outside the pool, which would hide the cause of a failure behind its own timeout.
    with psycopg.connect(**connection.get_connection_params()) as lock:
        for attempt in count():
            if lock.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK]).fetchone() == (True,):
                break
            # To wait inside the transaction would hold one of PgBouncer's connections, which the migration may need.
            lock.rollback()
            if attempt == _SILENT_ATTEMPTS:
                logger.warning("Waiting for another process, which is migrating or restoring the database.")
            time.sleep(_ASK_EVERY_S)
        lock.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
