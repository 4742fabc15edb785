"""The protocol, from the side that asks for moves."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.arena.process import Fault, Process
from games.engine.arena.terms import Limit, Program

START_S = 600  # A first start may compile the engine.


class Dismissed(Exception):
    """The match is over, and wants no more moves."""


@dataclass(frozen=True)
class Answer:
    move: str
    wall_ms: float
    nodes: int | None
    reported_ms: int | None


class Player:
    """Starts its program whenever it has none running. Only `dismiss` may be called from another thread."""

    def __init__(self, program: Program, variant: str, limit: Limit, patience_s: float) -> None:
        self._program, self._variant, self._limit, self._patience_s = program, variant, limit, patience_s
        self._process: Process | None = None
        self._lock = threading.Lock()
        self._dismissed = False
        self._in_game = False
        self.remarks: list[str] = []  # What it said on starting, such as that an option is unknown.

    def start(self) -> Process:
        with self._lock:
            if self._dismissed:
                raise Dismissed
            if self._process:
                return self._process
            process = self._process = Process(self._program.command)
        options = {"Variant": self._variant, **self._program.options}
        process.send(*(f"setoption name {name} value {value}" for name, value in options.items()), "isready")
        *self.remarks, _ = process.lines_through("readyok", START_S)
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
            if self._dismissed:
                raise Dismissed  # The fault was our own doing, and must not be recorded.

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.end()
            self._process = None


def _last_counts(lines: Sequence[str]) -> tuple[int | None, int | None]:
    for line in reversed(lines):
        counts = dict(re.findall(r"\b(nodes|time)\s+([0-9]+)\b", line.partition(" string ")[0]))
        if line.startswith("info") and "time" in counts:
            return int(counts["nodes"]) if "nodes" in counts else None, int(counts["time"])
    return None, None
