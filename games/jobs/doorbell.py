"""How an embedded site's servers find and wake its workers. SQLite can wake nobody, and reports would wear the disk.

Each worker locks a file that is named after its status and its port. A server wakes it with a datagram on loopback.
"""

import select
import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from games.jobs.locks import is_locked, shared_lock

_LOOPBACK = "127.0.0.1"


class Doorbell:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._bell: socket.socket | None = None
        self._file: Path | None = None
        self._holding, self._changing = ExitStack(), threading.Lock()

    def report(self, status: str) -> None:
        """It stands until the process ends."""
        with self._changing:
            if self._bell is None:
                self._bell = socket.socket(type=socket.SOCK_DGRAM)
                self._bell.bind((_LOOPBACK, 0))
            file = self._folder / f"{status}.{self._bell.getsockname()[1]}"
            if file != self._file or not file.exists():
                self._folder.mkdir(exist_ok=True)
                with self._holding:
                    self._holding = ExitStack()
                    self._holding.enter_context(shared_lock(file))
                self._file = file

    def wait(self, seconds: float) -> bool:
        """False, at once, if this process has no bell."""
        if self._bell is None:
            return False
        timeout = seconds
        while select.select([self._bell], [], [], timeout)[0]:
            self._bell.recv(1024)
            timeout = 0
        return True

    def statuses(self) -> set[str]:
        return {file.stem for file in self._living()}

    def ring(self) -> None:
        with (
            suppress(OSError, sqlite3.Error),
            socket.socket(type=socket.SOCK_DGRAM) as finger,
        ):  # A worker also looks by itself.
            for file in self._living():
                finger.sendto(b"!", (_LOOPBACK, int(file.suffix[1:])))

    def _living(self) -> Iterator[Path]:
        for file in self._folder.glob("*.*[0-9]"):
            if is_locked(file):
                yield file
            else:
                with suppress(OSError):
                    file.unlink()
