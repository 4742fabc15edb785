"""Locks for processes that share a data directory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_LONGEST_WAIT_S = 24 * 60 * 60


@contextmanager
def exclusive_lock(path: Path) -> Iterator[None]:
    """Waits for its turn. The lock is an empty SQLite database, which works everywhere and ends with its process."""
    with closing(sqlite3.connect(path, timeout=_LONGEST_WAIT_S)) as file:
        file.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def shared_lock(path: Path) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=_LONGEST_WAIT_S, check_same_thread=False)) as file:
        file.execute("BEGIN")
        file.execute("SELECT count(*) FROM sqlite_master")  # The first read takes the lock.
        yield


def is_locked(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=0)) as file:
        try:
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return True
    return False
