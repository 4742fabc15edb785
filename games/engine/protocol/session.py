"""Runs commands one by one, while a search runs in a thread."""

from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from threading import Thread
from time import monotonic

from games.engine.cache import fingerprint
from games.engine.levels import LEVELS
from games.engine.protocol import bench, syntax
from games.engine.protocol.clock import limits_of
from games.engine.tafl.choice import choose, searcher_for
from games.engine.tafl.game import Game
from games.engine.tafl.network import Network
from games.engine.tafl.perft import perft
from games.engine.tafl.searcher import Limits, Searcher
from games.engine.weights import load_network, network_for
from games.rules import VARIANTS, RulesError
from games.rules.tafl import Tafl

TAFL = {key: variant.rules for key, variant in VARIANTS.items() if isinstance(variant.rules, Tafl)}
_COUNTS = {"threads": range(1, 65), "multipv": range(1, 51)}
_BUILD = fingerprint("*.py", "protocol/*.py", "tafl/**/*.py", "networks/*.npz")
_QUIT_TIMEOUT_S = 2


class Session:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._variant, self._level, self._counts = TAFL["hnefatafl"], LEVELS["master"], dict.fromkeys(_COUNTS, 1)
        self._network: Path | str = "auto"
        self._rules = self._variant  # With the switches.
        self._game = Game(self._rules)
        self._searcher: Searcher | None = None
        self._thread: Thread | None = None
        self._is_infinite = False

    def run(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                name, *rest = line.split() or [""]
                if name.lower() == "quit":
                    self._finish(timeout_s=_QUIT_TIMEOUT_S)
                    break
                try:
                    self._run_command(name.lower(), rest)
                except (OSError, RulesError, ValueError) as error:
                    self._say(f"error {' '.join(str(error).split())[:300]}")
            self._finish()
        finally:
            self._finish(timeout_s=0)

    def _run_command(self, name: str, rest: list[str]) -> None:
        if name in ("setoption", "position", "go", "ucinewgame", "bench", "stop"):
            self._finish(timeout_s=0 if name == "stop" else None)
        match name:
            case "uci":
                self._introduce()
            case "isready":
                self._say("readyok")
            case "setoption":
                self._set_option(*syntax.read_option(rest))
            case "ucinewgame":
                self._searcher = None
            case "position":
                self._game = syntax.read_position(self._rules, rest)
            case "go":
                self._go(syntax.read_go(rest))
            case "bench":
                self._count("bench", bench.count_nodes)
            case _ if name not in ("", "stop"):
                raise ValueError(f"There is no command {name!r}. Try uci, isready, setoption, position, go or quit.")

    def _finish(self, *, timeout_s: float | None = None) -> None:
        """Commands may be piped in all together, so a search that has a limit is allowed to finish."""
        if self._thread and self._searcher:
            self._thread.join(0 if self._is_infinite else timeout_s)
            self._searcher.stop()
            self._thread.join()
        self._thread = None

    def _introduce(self) -> None:
        self._say(f"id name Hnefatafl {_BUILD}")
        for name, default, choices in (("Variant", "hnefatafl", TAFL), ("Level", "master", LEVELS)):
            self._say(f"option name {name} type combo default {default} var {' var '.join(choices)}")
        for name in ("Threads", "MultiPV"):
            self._say(f"option name {name} type spin default 1 min 1 max {_COUNTS[name.lower()][-1]}")
        self._say("option name Switches type string default {}")
        self._say("option name Network type string default auto")
        self._say("uciok")

    def _set_option(self, name: str, value: str) -> None:
        if name in _COUNTS:
            self._counts[name] = syntax.read_number(name, value, _COUNTS[name])
            return
        if name == "variant":
            self._variant = self._rules = TAFL[syntax.read_choice("Variant", value, TAFL)]
            self._game = Game(self._rules)
        elif name == "switches":
            self._rules = syntax.read_switches(self._variant, value)
            self._game = Game(self._rules)
        elif name == "level":
            self._level = LEVELS[syntax.read_choice("Level", value, LEVELS)]
        elif name == "network":
            if value.lower() not in ("auto", "none"):
                load_network(Path(value))
            self._network = value.lower() if value.lower() in ("auto", "none") else Path(value)
        else:
            raise ValueError("The options are Variant, Switches, Level, Threads, MultiPV and Network.")
        self._searcher = None

    def _count(self, name: str, job: Callable[[], int]) -> None:
        started = monotonic()
        self._say(f"info string {name} {syntax.format_speed(job(), monotonic() - started)}")

    def _go(self, arguments: dict[str, int]) -> None:
        started, board = monotonic(), self._game.board
        if "perft" in arguments:
            self._count("perft", lambda: perft(board, arguments["perft"]))
            return
        if outcome := self._game.outcome():
            self._say(f"info string The game is over: {outcome.reason}")
            self._say("bestmove (none)")
            return
        searcher = self._searcher = self._searcher or searcher_for(self._level, self._chosen_network())
        limits = limits_of(arguments, int(board.side), started)
        if self._level != LEVELS["master"]:
            self._answer(choose(self._game, searcher, self._level, limits.deadline, Random()))
            return
        searcher.begin(board)
        self._is_infinite, self._thread = not arguments, Thread(target=self._think, args=(searcher, limits, started))
        self._thread.start()

    def _chosen_network(self) -> Network | None:
        if isinstance(self._network, str):
            return network_for(self._rules) if self._network == "auto" else None
        return load_network(self._network, self._rules.board.size)

    def _think(self, searcher: Searcher, limits: Limits, started: float) -> None:
        board, lines = self._game.board, self._counts["multipv"]

        def report() -> None:
            effort = syntax.format_speed(searcher.nodes, monotonic() - started)
            for number, line in enumerate(searcher.lines(board, lines), start=1):
                about = f"depth {searcher.search.depth} multipv {number} score {syntax.format_score(line)}"
                self._say(f"info {about} {effort} pv {syntax.format_moves(line.moves)}")

        searcher.run(board, limits, lines=lines, threads=self._counts["threads"], on_depth=report)
        if searcher.search.stopped:
            report()
        self._answer(searcher.best_move())

    def _answer(self, move: str) -> None:
        self._say(f"bestmove {syntax.format_moves([move])}")
