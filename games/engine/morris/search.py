"""Alpha-beta over whole turns."""

from typing import Annotated

import numpy as np

from games.engine.morris.board import (
    HAND,
    MEN,
    NEIGHBOURS,
    NONE,
    PARTNERS,
    SIDE_BITS,
    TURN_MASK,
    after,
    count_men,
    exposed,
    goes_anywhere,
    open_twos,
    targets_of,
    without_removed,
)
from games.engine.morris.network import Evaluator, Network, evaluate, evaluator_at
from games.engine.tafl.intrinsics import lowest_bit, non_negative, prefetch
from games.engine.tafl.jit import Array, Record, address_of, compiled, inlined, internal

WIN = 30_000  # Minus the plies to the win.
MAX_PLY = 96
DECIDED = WIN - MAX_PLY
SLOTS, _MAX_TURNS = 1 << 19, 3 * 18 * 9
_LOWER_BOUND, _UPPER_BOUND = 1 << 15, 1 << 16
_MILLS_PLAYED_OUT = 4


class Search(Record):
    evaluator: int  # The address of an `Evaluator`.
    flying: bool
    quiet_limit: int
    nodes_left: int
    slot_mask: int
    best_turns: Annotated[Array, MAX_PLY]
    keys: Annotated[Array, MAX_PLY]
    turns: Annotated[Array, (MAX_PLY, _MAX_TURNS)]
    history: Annotated[Array, (2, 1 << 10)]
    killers: Annotated[Array, MAX_PLY]
    slots: Annotated[Array, (SLOTS, 2)]


@internal
def list_turns(search: Search, own: int, enemy: int, ply: int, targets: int) -> int:
    """Lists the turns that end on these points, each with its priority in the bits above it."""
    count, men, threats, flies = 0, own & MEN, open_twos(enemy, own), goes_anywhere(own, search.flying)
    turns, history = search.turns[non_negative(ply)], search.history[ply & 1]
    while targets:
        target, targets = non_negative(lowest_bit(targets)), targets & targets - 1
        origins = HAND if own >= HAND else men if flies else men & NEIGHBOURS[target]
        while origins:
            origin, origins = lowest_bit(origins), origins & origins - 1
            turn, others = non_negative(origin | target << 5), men & ~(1 << origin)
            first, second = PARTNERS[target, 0], PARTNERS[target, 1]
            removable = exposed(enemy) if others & first == first or others & second == second else 0
            if not removable:
                priority = history[turn] + ((threats >> target & 1) << 21) + ((turn == search.killers[ply]) << 20)
                turns[non_negative(count)], count = priority << 15 | NONE << 10 | turn, count + 1
            while removable:
                removed, removable = lowest_bit(removable), removable & removable - 1
                priority = 2 + (threats >> removed & 1) << 22
                turns[non_negative(count)], count = priority << 15 | removed << 10 | turn, count + 1
    return count


@inlined
def _next_turn(search: Search, ply: int, index: int, count: int) -> int:
    turns = search.turns[non_negative(ply)]
    best = turns[non_negative(index)]
    for other in range(index + 1, count):
        turn = turns[non_negative(other)]
        best, turns[non_negative(other)] = max(best, turn), min(best, turn)
    return int(best & TURN_MASK)


@internal
def _quiesce(search: Search, own: int, enemy: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    search.nodes_left -= 1
    targets = targets_of(own, enemy, search.flying)
    if count_men(own) < 3 or not targets:
        return ply - WIN
    best = evaluate(evaluator_at(search.evaluator), own, enemy)
    if best >= beta or depth <= -_MILLS_PLAYED_OUT or not (targets := targets & open_twos(own, enemy)):
        return best
    count = list_turns(search, own, enemy, ply, targets)
    for index in range(count):
        turn = _next_turn(search, ply, index, count)
        if turn >> 10 == NONE or best >= beta:
            break
        theirs, ours = without_removed(enemy, turn), after(own, turn)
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


@inlined
def _slot(search: Search, key: int) -> int:
    return non_negative(int(np.uint64(key) * np.uint64(0x2545F4914F6CDD1D) >> np.uint64(40)) & search.slot_mask)


@compiled
def negamax(search: Search, own: int, enemy: int, quiet: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for `own`, who is to move. It means nothing once `nodes_left` is below 0."""
    key, targets = own << SIDE_BITS | enemy, targets_of(own, enemy, search.flying)
    if count_men(own) >= 3 and targets and _is_drawn(search, key, non_negative(ply), quiet):
        return 0
    if depth <= 0 or count_men(own) < 3 or not targets or ply >= MAX_PLY - _MILLS_PLAYED_OUT - 1:
        return _quiesce(search, own, enemy, 0, ply, alpha, beta)
    search.nodes_left -= 1
    search.keys[ply], slot = key, _slot(search, key)
    prefetch(search.slots[slot])
    count = list_turns(search, own, enemy, ply, targets)
    entry = search.slots[slot, 1] if search.slots[slot, 0] == key else 0
    known = _shift_win(entry >> 32, ply)
    is_enough = (entry & _LOWER_BOUND and known >= beta) or (entry & _UPPER_BOUND and known <= alpha)
    if ply and entry >> 24 & 255 >= depth and is_enough:
        return known
    for index in range(count if entry else 0):
        search.turns[ply, index] |= (search.turns[ply, index] & TURN_MASK == entry & TURN_MASK) << 50
    best, best_turn = -WIN, 0
    for index in range(count):
        turn, floor = _next_turn(search, ply, index, count), max(alpha, best)
        theirs, ours, is_quiet = without_removed(enemy, turn), after(own, turn), turn >> 10 == NONE
        since, below, score = quiet + 1 if is_quiet else 0, depth - (count > 1), floor + 1
        if index:
            reduced_by = (index >= 3) + (index >= 8 and depth >= 5) if is_quiet and depth >= 3 else 0
            score = -negamax(search, theirs, ours, since, below - reduced_by, ply + 1, -floor - 1, -floor)
            if score > floor and reduced_by:
                score = -negamax(search, theirs, ours, since, below, ply + 1, -floor - 1, -floor)
        if not index or floor < score < beta:
            score = -negamax(search, theirs, ours, since, below, ply + 1, -beta, -floor)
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
    search.best_turns[ply] = best_turn
    return best


class Searcher:
    """Keeps alive the records whose addresses a search holds."""

    def __init__(self, network: Network, *, flying: bool, quiet_limit: int | None = None, slots: int = SLOTS) -> None:
        self._network, self._evaluator, self.search = network, Evaluator.zeroed(), Search.zeroed()
        self._evaluator.network, self._evaluator.flying = address_of(network), flying
        self.search.evaluator, self.search.flying = address_of(self._evaluator), flying
        self.search.quiet_limit, self.search.slot_mask = quiet_limit or 2**62, slots - 1
