"""Alpha-beta over whole turns. A side is its men as 24 bits, with its men in hand above them.

All the compiled code is in this one file, as Numba's cache notices only changes to a function's own file.
"""

from typing import Annotated

from games.engine.tafl.intrinsics import count_bits, lowest_bit, non_negative
from games.engine.tafl.jit import Array, Record, compiled, inlined, internal

POINTS = 24
WIN = 30_000  # Minus the plies to the win.
MAX_PLY = 96
DECIDED = WIN - MAX_PLY
_MEN, _HAND = (1 << POINTS) - 1, 1 << POINTS
_NONE = POINTS  # In place of a point that a turn does not have.
_SLOTS, _MAX_TURNS = 1 << 19, 3 * 18 * 9
_LOWER_BOUND, _UPPER_BOUND = 1 << 15, 1 << 16
_TURN_MASK = (1 << 15) - 1  # A turn is origin | target << 5 | removed << 10.
_MAN, _STEP, _STEP_IN_PLACING, _OPEN_TWO = 100, 16, 14, 6
_MILLS_PLAYED_OUT = 4


class Search(Record):
    flying: bool
    quiet_limit: int
    nodes_left: int
    neighbours: Annotated[Array, POINTS]
    partners: Annotated[Array, (POINTS, 2)]  # The other two points of each line through a point.
    # By 12 bits of a side's men, from the low or the high half: the points beside them, and their men on each line.
    beside: Annotated[Array, (2, 1 << 12)]
    on_lines: Annotated[Array, (2, 1 << 12)]  # Two bits for each line.
    line_points: Annotated[Array, 16]

    keys: Annotated[Array, MAX_PLY]
    turns: Annotated[Array, (MAX_PLY, _MAX_TURNS)]
    history: Annotated[Array, (2, 1 << 10)]
    killers: Annotated[Array, MAX_PLY]
    slots: Annotated[Array, (_SLOTS, 2)]


@inlined
def _lines(search: Search, men: int) -> int:
    return int(search.on_lines[0, men & 4095] + search.on_lines[1, men >> 12 & 4095])


@inlined
def _points_of(search: Search, lines: int) -> int:
    points = 0
    while lines:
        points |= search.line_points[non_negative(lowest_bit(lines) >> 1)]
        lines &= lines - 1
    return points


@inlined
def _open_twos(search: Search, own: int, enemy: int) -> int:
    """A bit for each line that has two of the side's men, and an empty point."""
    ours, theirs = _lines(search, own), _lines(search, enemy)
    return ours >> 1 & ~ours & ~theirs & 0x55555555


@inlined
def _men(side: int) -> int:
    return count_bits(side & _MEN) + (side >> POINTS)


@inlined
def _goes_anywhere(search: Search, side: int) -> bool:
    return side >= _HAND or (search.flying and count_bits(side) == 3)


@inlined
def _steps(search: Search, side: int, empty: int) -> int:
    steps, men = 0, side & _MEN
    while men:
        steps += count_bits(search.neighbours[non_negative(lowest_bit(men))] & empty)
        men &= men - 1
    return steps


@internal
def _evaluate(search: Search, own: int, enemy: int) -> int:
    empty = _MEN & ~(own | enemy)
    score = _MAN * (_men(own) - _men(enemy))
    score += _OPEN_TWO * (count_bits(_open_twos(search, own, enemy)) - count_bits(_open_twos(search, enemy, own)))
    if search.flying and min(_men(own), _men(enemy)) == 3:
        return score // 2  # Three men who fly are hard to beat, and cannot be blocked.
    return score + (_STEP_IN_PLACING if own >= _HAND else _STEP) * (
        _steps(search, own, empty) - _steps(search, enemy, empty)
    )


@internal
def _list_turns(search: Search, own: int, enemy: int, ply: int, targets: int) -> int:
    """Lists the turns that end on these points, each with its priority in the bits above it."""
    count, men, theirs = 0, own & _MEN, _lines(search, enemy)
    exposed = enemy & _MEN & ~_points_of(search, theirs >> 1 & theirs & 0x55555555) or enemy & _MEN
    threats = _points_of(search, _open_twos(search, enemy, own))
    while targets:
        target, targets = non_negative(lowest_bit(targets)), targets & targets - 1
        origins = _HAND if own >= _HAND else men if _goes_anywhere(search, own) else men & search.neighbours[target]
        while origins:
            origin, origins = lowest_bit(origins), origins & origins - 1
            turn, others = origin | target << 5, men & ~(1 << origin)
            first, second = search.partners[target, 0], search.partners[target, 1]
            removable = exposed if others & first == first or others & second == second else 0
            if not removable:
                priority = (
                    search.history[ply & 1, turn]
                    + ((threats >> target & 1) << 21)
                    + ((turn == search.killers[ply]) << 20)
                )
                search.turns[ply, count], count = priority << 15 | _NONE << 10 | turn, count + 1
            while removable:
                removed, removable = lowest_bit(removable), removable & removable - 1
                search.turns[ply, count], count = (2 + (threats >> removed & 1)) << 37 | removed << 10 | turn, count + 1
    return count


@inlined
def _next_turn(search: Search, ply: int, index: int, count: int) -> int:
    best = index
    for other in range(index + 1, count):
        if search.turns[ply, non_negative(other)] > search.turns[ply, non_negative(best)]:
            best = other
    turn: int = search.turns[ply, best]
    search.turns[ply, best] = search.turns[ply, index]
    return turn & _TURN_MASK


@inlined
def _after(own: int, turn: int) -> int:
    """The mover's side. A placement's origin is bit 24, which is one man in hand."""
    return own - (1 << (turn & 31)) + (1 << (turn >> 5 & 31))


@inlined
def _without_removed(enemy: int, turn: int) -> int:
    return enemy & ~(1 << (turn >> 10) & _MEN)


@inlined
def _targets(search: Search, own: int, enemy: int) -> int:
    reach: int = (
        _MEN if _goes_anywhere(search, own) else search.beside[0, own & 4095] | search.beside[1, own >> 12 & 4095]
    )
    return reach & ~(own | enemy)


@internal
def _quiesce(search: Search, own: int, enemy: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    search.nodes_left -= 1
    targets = _targets(search, own, enemy)
    if _men(own) < 3 or not targets:
        return ply - WIN
    best = _evaluate(search, own, enemy)
    targets &= _points_of(search, _open_twos(search, own, enemy))
    if best >= beta or not targets or depth <= -_MILLS_PLAYED_OUT:
        return best
    count = _list_turns(search, own, enemy, ply, targets)
    for index in range(count):
        turn = _next_turn(search, ply, index, count)
        if turn >> 10 == _NONE or best >= beta:
            break
        theirs, ours = _without_removed(enemy, turn), _after(own, turn)
        best = max(best, -_quiesce(search, theirs, ours, depth - 1, ply + 1, -beta, -max(alpha, best)))
    return best


@inlined
def _is_drawn(search: Search, key: int, ply: int, quiet: int) -> bool:
    """A repetition inside the search could be repeated up to the limit."""
    for back in range(4, min(quiet, ply) + 1, 2):
        if search.keys[ply - back] == key:
            return True
    return quiet >= search.quiet_limit


@inlined
def _shift_win(score: int, plies: int) -> int:
    return score if abs(score) < DECIDED else score - plies if score > 0 else score + plies


@compiled
def negamax(search: Search, own: int, enemy: int, quiet: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for `own`, who is to move. It means nothing once `nodes_left` is below 0."""
    key, targets = own << 28 | enemy, _targets(search, own, enemy)
    if _men(own) >= 3 and targets and _is_drawn(search, key, ply, quiet):
        return 0
    if depth <= 0 or _men(own) < 3 or not targets or ply >= MAX_PLY - _MILLS_PLAYED_OUT - 1:
        return _quiesce(search, own, enemy, 0, ply, alpha, beta)
    search.nodes_left -= 1
    search.keys[ply], slot = key, key * 0x2545F4914F6CDD1D >> 40 & _SLOTS - 1
    entry = search.slots[slot, 1] if search.slots[slot, 0] == key else 0
    known = _shift_win(entry >> 32, ply)
    if entry >> 24 & 255 >= depth and (
        (entry & _LOWER_BOUND and known >= beta) or (entry & _UPPER_BOUND and known <= alpha)
    ):
        return known
    count = _list_turns(search, own, enemy, ply, targets)
    for index in range(count if entry else 0):
        search.turns[ply, index] |= (search.turns[ply, index] & _TURN_MASK == entry & _TURN_MASK) << 50
    best, best_turn = -WIN, 0
    for index in range(count):
        turn, floor = _next_turn(search, ply, index, count), max(alpha, best)
        theirs, ours, is_quiet = _without_removed(enemy, turn), _after(own, turn), turn >> 10 == _NONE
        after, below, score = quiet + 1 if is_quiet else 0, depth - (count > 1), floor + 1
        if index:
            reduced_by = (index >= 3) + (index >= 8 and depth >= 5) if is_quiet and depth >= 3 else 0
            score = -negamax(search, theirs, ours, after, below - reduced_by, ply + 1, -floor - 1, -floor)
            if score > floor and reduced_by:
                score = -negamax(search, theirs, ours, after, below, ply + 1, -floor - 1, -floor)
        if not index or floor < score < beta:
            score = -negamax(search, theirs, ours, after, below, ply + 1, -beta, -floor)
        if search.nodes_left < 0:
            return 0
        if score > best:
            best, best_turn = score, turn
        if best >= beta:
            search.killers[ply] = turn & 1023
            search.history[ply & 1, turn & 1023] = min(search.history[ply & 1, turn & 1023] + depth * depth, 1 << 19)
            break
    bounds = _LOWER_BOUND * (best > alpha) | _UPPER_BOUND * (best < beta)
    search.slots[slot, 0], search.slots[slot, 1] = key, _shift_win(best, -ply) << 32 | depth << 24 | bounds | best_turn
    return best
