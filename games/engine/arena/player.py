"""Runs an engine as a child process, and asks it for moves. Every wait has a timeout."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from games.engine.arena.terms import Program, Terms

START_S = 600  # A first start may compile the engine.


class Fault(Exception):
    """A program crashed, hung or gave no legal move."""


def split_command(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # There a backslash separates the folders of a path.
    return list(words)


class Process:
    def __init__(self, command: str) -> None:
        try:
            self._child = subprocess.Popen(
                split_command(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise Fault(f"could not be run: {error}") from error
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._last_line = ""
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._child.stdout
        with self._child.stdout as output:
            for line in filter(None, map(str.strip, output)):
                self._last_line = line
                self._lines.put(line)
        self._lines.put(None)

    def send(self, *lines: str) -> None:
        assert self._child.stdin
        with suppress(OSError, ValueError):  # If it has died, the next read reports that.
            print(*lines, sep="\n", file=self._child.stdin, flush=True)

    def lines_through(self, word: str, seconds: float) -> Iterator[str]:
        """Its lines, up to and including the one that starts with `word`."""
        deadline = time.monotonic() + seconds
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    raise Fault(f"crashed after “{self._last_line[:200]}”" if self._last_line else "crashed")
                yield line
                if line.split()[0] == word:
                    return
        raise Fault(f"hung: no {word} in {seconds:g} s")

    def end(self) -> None:
        assert self._child.stdin
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)  # The command may be a wrapper round the engine.
        self._child.wait()
        with suppress(OSError):
            self._child.stdin.close()


class Closed(Exception):
    """The player was closed, because the match is over."""


@dataclass(frozen=True)
class Answer:
    move: str
    wall_ms: float
    nodes: int | None
    reported_ms: int | None


class Player:
    """Starts its program whenever it has none running. Only `close` may be called from another thread."""

    def __init__(self, program: Program, terms: Terms, patience_s: float) -> None:
        self._program, self._terms, self._limit, self._patience_s = program, terms, terms.limit, patience_s
        self._process: Process | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._in_game = False
        self.name = ""  # Its `id name`, if it gives one.
        self.remarks: list[str] = []  # What else it said on starting, such as that an option is unknown.

    def start(self) -> Process:
        with self._lock:
            if self._closed:
                raise Closed
            if self._process:
                return self._process
            process = self._process = Process(self._program.command)
        switches = {"Switches": json.dumps(self._terms.switches)} if self._terms.switches else {}
        options = {"Variant": self._terms.variant, **switches, **self._program.options}
        process.send("uci", *(f"setoption name {name} value {value}" for name, value in options.items()), "isready")
        *lines, _ = process.lines_through("readyok", START_S)
        self.name = next((line.removeprefix("id name ") for line in lines if line.startswith("id name ")), "")
        self.remarks = [line for line in lines if not line.startswith(("id ", "option name ", "uciok"))]
        return process

    def new_game(self) -> None:
        self._in_game = False

    def ask(self, moves: Sequence[str]) -> Answer:
        process = self.start()
        if not self._in_game:
            process.send("ucinewgame", "isready")
            list(process.lines_through("readyok", self._patience_s))
            self._in_game = True
        began = time.perf_counter()
        process.send(" ".join(["position startpos", *(["moves", *moves] if moves else [])]), f"go {self._limit}")
        *lines, last = process.lines_through("bestmove", self._limit.seconds + self._patience_s)
        wall_ms = (time.perf_counter() - began) * 1000
        words = last.split()
        if len(words) < 2 or words[1] in ("(none)", "none", "0000"):
            raise Fault("gave no move")
        return Answer(words[1], wall_ms, *_last_counts(lines))

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.end()
            self._process, self._in_game = None, False
            if self._closed:
                raise Closed  # Closing it caused the fault, which must not be recorded.

    def close(self) -> None:
        self._closed = True
        with suppress(Closed):
            self.stop()


def _last_counts(lines: Sequence[str]) -> tuple[int | None, int | None]:
    for line in reversed(lines):
        counts = dict(re.findall(r"\b(nodes|time)\s+([0-9]+)\b", line.partition(" string ")[0]))
        if line.startswith("info") and "time" in counts:
            return int(counts["nodes"]) if "nodes" in counts else None, int(counts["time"])
    return None, None
