"""How the weaker levels choose: by one look at each move, and at those answers to it that they happen to notice.

A long move is easier to overlook than a short one, and a threat that takes two moves is never seen.
"""

from games.engine.tafl.board import DEFENDERS, NOWHERE, STEPS, Board, origin_of, target_of
from games.engine.tafl.endings import GOING_ON, find_ending, occurrences
from games.engine.tafl.evaluation import beginners_score, distance, evaluate
from games.engine.tafl.jit import Record, compiled, inlined, internal
from games.engine.tafl.quiescence import terminal_score
from games.engine.tafl.root import REPETITION_PENALTY
from games.engine.tafl.state import INFINITY, Search
from games.engine.tafl.threats import list_captures, nearest_exit
from games.engine.tafl.turns import count_taken, make, unmake

_MAN, _GAME, _OVERLOOKED = 250, 5_000, 200
_FACES = 1 << 16


class Sight(Record):
    """See `Glance`."""

    attention: float
    insight: float
    luck: int  # Decides which moves are noticed this turn.


@inlined
def _notices(sight: Sight, origin: int, target: int) -> bool:
    """A piece's line is seen up to some length, so no move is noticed while a shorter one on its line is missed."""
    length = max(distance(origin, target), 1)
    roll = (sight.luck + origin * 128 + (target - origin) // length) * 0x2545F4914F6CDD1D
    roll = (roll ^ roll >> 29) * 0x2545F4914F6CDD1D >> 32 & _FACES - 1
    return bool(roll < _FACES * sight.attention ** (length - 1))


@internal
def _sees_way_out(board: Board, sight: Sight) -> bool:
    for step in STEPS:
        end = nearest_exit(board, step)
        if end != board.king and _notices(sight, board.king, end):
            return True
    return False


@internal
def _feared_loss(board: Board, sight: Sight) -> int:
    """What the worst of the noticed answers would cost."""
    if board.runner:
        return 0
    if board.side == DEFENDERS and _sees_way_out(board, sight):
        return _GAME
    worst = 0
    list_captures(board, 1)
    for index in range(board.move_counts[1]):
        move = board.moves[1, index]
        if _notices(sight, origin_of(move), target_of(move)):
            make(board, move)
            worst = max(worst, _GAME if board.king == NOWHERE else _MAN * count_taken(board))
            unmake(board, move)
    return worst


@inlined
def _first_impression(board: Board, search: Search, sight: Sight, move: int) -> int:
    if find_ending(board) != GOING_ON:
        return -terminal_score(board, search, 1)
    score = int((1 - sight.insight) * beginners_score(board, move) - sight.insight * evaluate(board))
    if not _notices(sight, origin_of(move), target_of(move)):
        score -= _OVERLOOKED
    return score - _feared_loss(board, sight) - REPETITION_PENALTY * (occurrences(board, board.turn) - 1)


@compiled
def glance(board: Board, search: Search, sight: Sight) -> int:
    """The move that looks best. Call `begin` first."""
    best, best_score = 0, -INFINITY
    for index in range(search.count):
        move = search.moves[index]
        make(board, move)
        score = _first_impression(board, search, sight, move) + search.biases[index]
        unmake(board, move)
        if score > best_score:
            best, best_score = move, score
    return best
