"""The transposition table. A slot holds a key and an entry: score, depth, bound and move in one number."""

from games.engine.tafl.jit import inlined
from games.engine.tafl.moves import MOVE_BITS
from games.engine.tafl.state import DECIDED, TABLE_SIZE, Search

AT_LEAST, AT_MOST = 1 << MOVE_BITS, 2 << MOVE_BITS
_DEPTH_SHIFT, _SCORE_SHIFT = 24, 32


@inlined
def look_up(search: Search, key: int) -> int:
    """The position's entry, or 0."""
    slot = key & (TABLE_SIZE - 1)
    return int(search.table[slot, 1]) if search.table[slot, 0] == key else 0


@inlined
def _moved_away(score: int, turns: int) -> int:
    """A win is stored as counted from its own position, which may be met again at another ply."""
    if abs(score) < DECIDED:
        return score
    return score - turns if score > 0 else score + turns


@inlined
def score_of(entry: int, ply: int) -> int:
    return _moved_away(entry >> _SCORE_SHIFT, ply)


@inlined
def settles(entry: int, depth: int, ply: int, alpha: int, beta: int) -> bool:
    """Whether the entry's score makes searching again needless."""
    if entry >> _DEPTH_SHIFT & 0xFF < depth:
        return False
    score = score_of(entry, ply)
    return (entry & AT_LEAST != 0 and score >= beta) or (entry & AT_MOST != 0 and score <= alpha)


@inlined
def store(search: Search, key: int, depth: int, ply: int, score: int, bounds: int, move: int) -> None:
    slot = key & (TABLE_SIZE - 1)
    search.table[slot, 0] = key
    search.table[slot, 1] = _moved_away(score, -ply) << _SCORE_SHIFT | depth << _DEPTH_SHIFT | bounds | move
