"""The engine's processes. Each is lent to a game for one move, so a slow game holds none while it waits."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from queue import LifoQueue
from typing import Any

from games.engine.arena.player import START_S, Fault, Process
from games.engine.arena.terms import Program
from games.rules import get_variant

_READY_S, _STOP_S = 30, 1


class Engine:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._process: Process | None = None
        self._rules: tuple[str, str] | None = None
        self.name = ""
        self.variants: list[str] = []  # Those that it lists, if it does.

    def start(self) -> Process:
        """Raises Fault."""
        if self._process:
            return self._process
        process = self._process = Process(self._program.command)
        process.send("uci", *(f"setoption name {n} value {v}" for n, v in self._program.options.items()), "isready")
        for line in process.lines_through("readyok", START_S):
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif line.startswith("option name Variant "):
                self.variants = line.split(" var ")[1:]
            elif line.startswith("error"):
                raise Fault(f"refused an option: {line[:200]}")
        return process

    def best_move(self, game: Mapping[str, Any], limits: str, patience_s: float) -> str:
        """For the site's JSON of a whole game. Raises Fault."""
        process, own_rules = self.start(), get_variant(game["variant"]).rules
        changed = {name: value for name, value in game["rules"].items() if own_rules.dump_switches().get(name) != value}
        if (rules := (game["variant"], json.dumps(changed))) != self._rules:
            switches = [f"setoption name Switches value {rules[1]}"] if changed else []
            process.send(f"setoption name Variant value {rules[0]}", *switches, "ucinewgame", "isready")
            list(process.lines_through("readyok", _READY_S))
            self._rules = rules
        start = "fen {position} {turn}".format(**game["start"]) if game["custom"] else "startpos"
        moves = [move["move"].replace("-", "") for move in game["moves"]]
        process.send(" ".join(["position", start, *(["moves", *moves] if moves else [])]), f"go {limits}")
        try:
            *_, last = process.lines_through("bestmove", patience_s)
        except Fault as fault:
            process.send("stop")
            with suppress(Fault):
                return _move_in([*process.lines_through("bestmove", _STOP_S)][-1])
            raise fault
        return _move_in(last)

    def end(self) -> None:
        process, self._process, self._rules = self._process, None, None
        if process:
            process.end()


def _move_in(line: str) -> str:
    return [*line.split(), "(none)"][1]


class Engines:
    def __init__(self, program: Program, count: int) -> None:
        self._all = [Engine(program) for _ in range(count)]
        self._free: LifoQueue[Engine] = LifoQueue()  # The last one used is the likeliest to be running.
        for engine in self._all:
            self._free.put(engine)

    @contextmanager
    def borrowed(self) -> Iterator[Engine]:
        engine = self._free.get()
        try:
            yield engine
        finally:
            self._free.put(engine)

    def end(self) -> None:
        for engine in self._all:
            engine.end()
