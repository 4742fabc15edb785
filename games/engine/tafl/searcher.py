"""Runs the compiled search from Python: its limits, its threads, and the lines that it finds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from threading import Thread, Timer
from time import monotonic

import numpy as np

from games.engine.tafl.board import MAX_PLY, Board
from games.engine.tafl.game import STOP, format_move
from games.engine.tafl.jit import address_of, copy_of
from games.engine.tafl.network import Network
from games.engine.tafl.root import PROVEN_TURNS, begin, list_variation, prove, rank_line, sort_statically
from games.engine.tafl.state import DECIDED, MAX_SLOTS, WIN, Search, Shared

MAX_DEPTH = 40


@dataclass(frozen=True, slots=True, kw_only=True)
class Selectivity:
    margin: int  # The futility margin: how much one ply can change a score.
    first_moves: int  # The quiet moves tried are first_moves + more_moves * depth².
    more_moves: float
    reduction: float  # A late move loses reduction * ln(depth) * ln(its index in the order) plies.


_WITH_POLICY = Selectivity(margin=58, first_moves=6, more_moves=0.15, reduction=0.42)
_WITHOUT_POLICY = Selectivity(margin=120, first_moves=16, more_moves=12, reduction=0.45)


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    nodes: int = 2**62
    depth: int = MAX_DEPTH
    deadline: float | None = None  # On the clock of `time.monotonic`.
    deepen_until: float | None = None  # No new depth is begun after it.


@dataclass(frozen=True, slots=True)
class Line:
    score: int  # For the side to move.
    moves: list[str]
    turns_to_end: int | None  # If the search has found a forced win or loss.


class Searcher:
    """Keeps its transposition table between searches, so use it with one set of rules only."""

    def __init__(
        self, network: Network | None, *, prunes: bool = True, contempt: int = 0, slots: int = MAX_SLOTS
    ) -> None:
        """Unless it prunes, every move is searched to the full depth."""
        self._network, self._shared = network, Shared.zeroed()
        self.search = search = Search.zeroed()
        search.shared, search.slot_mask, search.contempt = address_of(self._shared), slots - 1, contempt
        search.network = 0 if network is None else address_of(network)
        self._helpers: list[Search] = []
        if prunes:
            selectivity = _WITHOUT_POLICY if network is None else _WITH_POLICY
            search.is_selective, search.margin = True, selectivity.margin
            search.first_moves, search.more_moves = selectivity.first_moves, selectivity.more_moves
            logs = np.log(np.arange(MAX_PLY).clip(1))
            search.reductions[2:] = (selectivity.reduction * np.outer(logs, logs) + 0.4)[2:]

    @property
    def nodes(self) -> int:
        return sum(int(search.nodes) for search in (self.search, *self._helpers))

    def stop(self) -> None:
        """Safe from any thread. The search stays stopped until the next `begin`."""
        self._shared.time_is_up[0] = 1

    def begin(self, board: Board, rng: Random | None = None, noise: int = 0) -> None:
        """Lists the root moves. With `rng`, shuffles them and adds up to `noise` to each one's score."""
        self._shared.time_is_up[0], self._helpers = 0, []
        begin(board, self.search)
        if rng:
            count = self.search.count
            self.search.moves[:count] = rng.sample(self.search.moves[:count].tolist(), count)
            self.search.biases[:count] = rng.choices(range(noise + 1), k=count)

    def run(
        self,
        board: Board,
        limits: Limits,
        *,
        lines: int = 1,
        threads: int = 1,
        proves: bool = True,
        on_depth: Callable[[], None] = lambda: None,
    ) -> None:
        search = self.search
        search.max_nodes = limits.nodes
        with self._timer(limits.deadline):
            if proves:
                prove(board, search)
            sort_statically(board, search)
            with self._helper_threads(board, limits, threads - 1):
                for _ in _deepen(board, search, limits.depth, lines, PROVEN_TURNS if proves else 1):
                    on_depth()
                    if limits.deepen_until is not None and monotonic() > limits.deepen_until:
                        break

    def best_move(self) -> str:
        return format_move(self.search.moves[0])

    def lines(self, board: Board, most: int = 1) -> list[Line]:
        found = []
        for index in range(min(most, self.search.count)):
            length = list_variation(board, self.search, self.search.moves[index])
            found.append(_line(int(self.search.scores[index]), board.tried[0, :length].tolist()))
        return found[:1] + sorted(found[1:], key=lambda line: -line.score)

    @contextmanager
    def _timer(self, deadline: float | None) -> Iterator[None]:
        if deadline is None:
            yield
            return
        timer = Timer(deadline - monotonic(), self.stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()  # Otherwise it could still fire, and stop the next search.

    @contextmanager
    def _helper_threads(self, board: Board, limits: Limits, count: int) -> Iterator[None]:
        """Lazy SMP: helpers search the same position, every other one a ply deeper, and share only the table."""
        self._helpers = [copy_of(self.search, Search) for _ in range(count)]
        threads = []
        for number, helper in enumerate(self._helpers):
            helper.depth = (number + 1) % 2
            threads.append(Thread(target=list, args=[_deepen(copy_of(board, Board), helper, limits.depth, 1, 1)]))
            threads[-1].start()
        try:
            yield
        finally:
            self.stop()
            for thread in threads:
                thread.join()


def _line(score: int, plies: list[int]) -> Line:
    """Leaves out the moves with which a side waits for a run. Each follows a move that is not itself a wait."""
    moves: list[str] = []
    waits, has_waited = 0, True
    for move in map(format_move, plies):
        has_waited = move == STOP and not has_waited
        waits += has_waited
        moves += [] if has_waited else [move]
    return Line(score, moves, max(WIN - abs(score) - 2 * waits, 1) if abs(score) >= DECIDED else None)


def _deepen(board: Board, search: Search, max_depth: int, lines: int, proven_turns: int) -> Iterator[None]:
    """Iterative deepening. Yields after each finished depth."""
    while search.depth < min(max_depth, MAX_DEPTH):
        search.depth += 1
        for line in range(min(lines, search.count)):
            if not search.stopped:
                rank_line(board, search, line)
        if search.stopped:
            return
        if lines > 1:  # A later line can score higher than an earlier one, as it finds more in the table.
            order = np.argsort(-search.scores[: min(lines, search.count)], kind="stable")
            for column in (search.moves, search.scores, search.biases, search.proofs):
                column[: len(order)] = column[order]
        yield
        # Each line ends within the depth searched, so no deeper search can find a quicker end.
        if WIN - np.abs(search.scores[: min(lines, search.count)]).min() <= max(search.depth, proven_turns):
            return
