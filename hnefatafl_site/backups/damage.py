"""An SQLite file that is too damaged to erase is replaced by a new one, and kept."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.db import connection
from django.utils import timezone


def is_damaged() -> bool:
    if connection.vendor != "sqlite" or not _file().exists():
        return False
    try:
        with closing(sqlite3.connect(_read_only_uri(), uri=True)) as file:
            return file.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    except UnicodeDecodeError:  # SQLite's complaint quotes the damage.
        return True


def only_reading() -> AbstractContextManager[None]:
    """A connection that may write would fold the -wal file into the damaged one, and delete it."""
    return _connected_to(_read_only_uri())


@contextmanager
def replacing_file(tell: Callable[[str], None]) -> Iterator[None]:
    """The block fills a new database, which takes the damaged one's place only if the block succeeds."""
    file = _file()
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".restoring-") as folder:
        draft = Path(folder, file.name)
        with _connected_to(draft):
            yield
        # Together and under their own names, as SQLite needs them for any rescue.
        aside = Path(tempfile.mkdtemp(dir=file.parent, prefix=f"damaged-{timezone.now():%Y-%m-%d}-"))
        for suffix in ("-wal", "-shm", "-journal", ""):
            if (part := file.with_name(file.name + suffix)).exists():
                part.rename(aside / part.name)
        tell(f"The database was damaged. Its files are now in {aside}.")
        draft.rename(file)


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _read_only_uri() -> str:
    return f"{_file().as_uri()}?mode=ro"


@contextmanager
def _connected_to(name: Path | str) -> Iterator[None]:
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = name
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
