"""Chooses a move: deepens the search until the level's budget or the time is spent."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from threading import Timer
from time import monotonic

from games.engine.levels import Level
from games.engine.tafl.board import ATTACKERS, Board
from games.engine.tafl.game import Game, format_move
from games.engine.tafl.moves import list_moves
from games.engine.tafl.root import deepen, glance
from games.engine.tafl.state import WIN, Search


def choose(game: Game, level: Level, deadline: float, rng: Random) -> str:
    """`deadline` is on the clock of `time.monotonic`."""
    if game.outcome():
        raise ValueError("The game is over.")
    board = game.board
    search = _new_search(board, level, rng)
    is_rash = rng.random() < (level.rash_attack if board.side == ATTACKERS else level.rash_defence)
    glance(board, search, is_rash)
    if not is_rash:
        with _alarm(search, deadline):
            while search.depth < level.depth and not search.stopped and not _is_settled(search):
                deepen(board, search)
    return format_move(search.moves[0])


def _new_search(board: Board, level: Level, rng: Random) -> Search:
    """Nothing is kept from the last move, so any worker gives the same answer."""
    search = Search.zeroed()
    search.side = board.side
    search.max_nodes = level.nodes
    search.count = count = list_moves(board, 0)
    search.moves[:count] = rng.sample(board.moves[0, :count].tolist(), count)
    search.biases[:count] = rng.choices(range(level.noise + 1), k=count)
    return search


def _is_settled(search: Search) -> bool:
    """Whether there is no choice, or the search has seen far enough to know the quickest end."""
    return search.count == 1 or WIN - abs(int(search.scores[0])) <= max(search.depth, 1)


@contextmanager
def _alarm(search: Search, deadline: float) -> Iterator[None]:
    timer = Timer(deadline - monotonic(), search.time_is_up.fill, [1])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
