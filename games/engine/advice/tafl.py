"""Opinions from the compiled search."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.levels import LEVELS
from games.engine.opinion import Line, Opinion
from games.engine.tafl.game import Game
from games.engine.tafl.searcher import MAX_DEPTH, Limits, Searcher
from games.engine.tafl.state import WIN
from games.engine.weights import network_for
from games.rules.tafl import Tafl

_PLAYED_OUT_TURNS = 6
_PLAYING_OUT_NODES = 20_000


def consider(rules: Tafl, moves: Sequence[str], effort: float, lines: int, tried: str | None) -> Opinion:
    adviser, limits = _Adviser(rules, moves), Limits(nodes=round(LEVELS["master"].nodes * effort))
    best = adviser.search([], limits, lines)
    depth = adviser.depth_reached if best[0].ends_in is None else MAX_DEPTH
    best = [adviser.played_out(line) for line in best]
    if tried is None:
        return Opinion(best, None)
    known = next((line for line in best if line.moves[0] == tried), None)
    return Opinion(best, known or adviser.played_out(adviser.line_of(tried, replace(limits, depth=max(depth - 1, 1)))))


class _Adviser:
    def __init__(self, rules: Tafl, moves: Sequence[str]) -> None:
        self._rules, self._moves = rules, moves
        network = network_for(rules)
        # With no contempt: a draw is worth half, whoever asks.
        self._searcher = Searcher(network, slots=1 << 17)

    def _after(self, more: Sequence[str]) -> Game:
        return Game(self._rules, [*self._moves, *more])

    def search(self, more: Sequence[str], limits: Limits, lines: int = 1) -> list[Line]:
        board = self._after(more).board
        self._searcher.begin(board)
        self._searcher.run(board, limits, lines=lines)
        return [Line(line.moves, line.score, line.turns_to_end) for line in self._searcher.lines(board, lines)]

    @property
    def depth_reached(self) -> int:
        return int(self._searcher.search.depth) - bool(self._searcher.search.stopped)

    def line_of(self, move: str, limits: Limits) -> Line:
        if outcome := self._after([move]).outcome():
            if outcome.winner is None:
                return Line([move], 0)
            return Line([move], WIN if outcome.winner == self._rules.sides[self._after([]).board.side] else -WIN, 1)
        reply = self.search([move], limits)[0]
        if self._after([move]).board.runner:
            return replace(reply, moves=[move, *reply.moves])
        return Line([move, *reply.moves], -reply.score, reply.ends_in and reply.ends_in + 1)

    def played_out(self, line: Line) -> Line:
        """Completes the line of a quick win. Its proof bypasses the transposition table, so the line comes short."""
        if line.ends_in is None or line.ends_in > _PLAYED_OUT_TURNS:
            return line
        moves = line.moves[:1]
        turns = 0
        while not (game := self._after(moves)).outcome() and (turns := turns + (not game.board.runner)) < line.ends_in:
            moves.append(self.search(moves, Limits(nodes=_PLAYING_OUT_NODES))[0].moves[0])
        return replace(line, moves=moves)
