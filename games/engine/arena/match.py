"""Plays every opening with both colours, on as many boards as asked."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from games.engine.arena.game import Game, play_game
from games.engine.arena.player import Fault, Player
from games.engine.arena.record import Record
from games.engine.arena.result import Result
from games.engine.arena.statistics import Sprt
from games.engine.arena.terms import MatchError, Opening, Terms, tafl_rules

PATIENCE_S = 30.0

Board = Mapping[str, Player]


def play_match(
    terms: Terms,
    openings: Sequence[Opening],
    *,
    concurrency: int = 1,
    sprt: Sprt | None = None,
    record: Path | None = None,
    patience_s: float = PATIENCE_S,
    on_pair: Callable[[Result], None] = lambda result: None,
) -> Result:
    """Two games for each opening, or fewer if `sprt` decides. Raises MatchError."""
    match = _Match(terms, Record(record, terms, openings), concurrency, patience_s)
    result = Result(terms, sprt)
    pool = ThreadPoolExecutor(concurrency)
    try:
        # Results are taken in the openings' order. Otherwise short games would come first and bias the SPRT.
        for pair in pool.map(match.play_pair, range(len(openings)), openings):
            result.add(pair)
            on_pair(result)
            if result.verdict:
                break
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        match.close()
        pool.shutdown()
    return result


class _Match:
    def __init__(self, terms: Terms, record: Record, boards: int, patience_s: float) -> None:
        self._terms, self._record, self._rules = terms, record, tafl_rules(terms.variant, terms.switches)
        self._players: list[Player] = []
        self._free: SimpleQueue[Board] = SimpleQueue()
        self._started: set[Player] = set()
        for _ in range(boards):
            board = {seat: Player(who, terms, patience_s) for seat, who in terms.programs.items()}
            self._players += board.values()
            self._free.put(board)

    def play_pair(self, pair: int, opening: Opening) -> list[Game]:
        board, games = self._free.get(), []
        try:
            self._start(board)  # Even for a pair that is on record, which another build may have played.
            for side in self._rules.sides:
                if not (game := self._record.find(pair, side)):
                    game = play_game(self._rules, board, pair, side, opening)
                    self._record.add(game)
                games.append(game)
                if game.failed:
                    break
        finally:
            self._free.put(board)
        return games

    def _start(self, board: Board) -> None:
        """A program that cannot start ends the match, since its command is probably wrong."""
        for seat, player in board.items():
            if player not in self._started:
                try:
                    player.start()
                except Fault as fault:
                    player.stop()
                    raise MatchError(f"The {seat} program, {self._terms.programs[seat]}, {fault}") from fault
                self._record.check_name(seat, player.name)
                self._started.add(player)

    def close(self) -> None:
        for player in self._players:
            player.close()
