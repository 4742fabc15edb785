"""The search at the root, which sorts `search.moves` with the best first."""

from games.engine.tafl.board import MOVE_MASK, Board
from games.engine.tafl.endings import GOING_ON, find_ending, occurrences
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.moves import NO_MOVE, is_legal, list_moves
from games.engine.tafl.network import refresh_accumulator, static_eval, update_accumulator
from games.engine.tafl.policy import compute_policy, policy_of
from games.engine.tafl.proofs import wins_within
from games.engine.tafl.quiescence import terminal_score
from games.engine.tafl.search import has_near_win, negamax, reduction
from games.engine.tafl.state import DECIDED, INFINITY, UNKNOWN, WIN, Search, is_time_up
from games.engine.tafl.table import probe
from games.engine.tafl.turns import make, unmake

REPETITION_PENALTY = 40  # Shuffling to and fro is dull, and uses up the repetitions that the rules allow.
_POLICY_DIVISOR = 6
_ASPIRATION_WINDOW, _ASPIRATION_DEPTH = 40, 4
PROVEN_TURNS = 3
_PROVE, _SORT, _RANK, _LIST = range(4)


@internal
def _prove(board: Board, search: Search) -> None:
    """Fills in `search.proofs` by a short search of every move, so that pruning cannot hide a quick win or loss."""
    for index in range(search.count):
        move = search.moves[index]
        make(board, move)
        if find_ending(board) == GOING_ON and not is_time_up(search):
            if wins_within(board, board.side, 1, 1):
                search.proofs[index] = -(WIN - 2)
            elif wins_within(board, search.side, 1, PROVEN_TURNS - 1):
                search.proofs[index] = WIN - PROVEN_TURNS
        unmake(board, move)


@compiled
def begin(board: Board, search: Search) -> None:
    search.side, search.depth, search.nodes, search.stopped = board.side, 0, 0, False
    search.count = list_moves(board, 0)
    for index in range(search.count):
        search.moves[index], search.biases[index], search.proofs[index] = board.moves[0, index], 0, UNKNOWN
    refresh_accumulator(board, search, 0)


@inlined
def _biased(score: int, bias: int) -> int:
    """Adds the noise, except to a forced win or loss."""
    return score if abs(score) >= DECIDED else score + bias


@internal
def _promote(search: Search, index: int, place: int) -> None:
    for at in range(index, place, -1):
        search.moves[at], search.moves[at - 1] = search.moves[at - 1], search.moves[at]
        search.scores[at], search.scores[at - 1] = search.scores[at - 1], search.scores[at]
        search.biases[at], search.biases[at - 1] = search.biases[at - 1], search.biases[at]
        search.proofs[at], search.proofs[at - 1] = search.proofs[at - 1], search.proofs[at]


@inlined
def _move_score(board: Board, search: Search, move: int) -> int:
    score = terminal_score(board, search, 1)
    if score != UNKNOWN:
        return -score
    update_accumulator(board, search, 1)
    return -static_eval(board, search, 1) + (policy_of(search, move) // _POLICY_DIVISOR if search.network else 0)


@internal
def _sort_statically(board: Board, search: Search) -> None:
    """Sorts the moves by their static scores. It cannot be stopped, so a win in one is never missed."""
    if search.network:
        compute_policy(board, search, 0)
    for index in range(search.count):
        move, score = search.moves[index], search.proofs[index]
        make(board, move)
        search.biases[index] -= REPETITION_PENALTY * (occurrences(board, board.turn) - 1)
        if score == UNKNOWN:
            score = _biased(_move_score(board, search, move), search.biases[index])
        unmake(board, move)
        search.scores[index] = score
        place = index
        while place > 0 and search.scores[place - 1] < score:
            place -= 1
        _promote(search, index, place)


@inlined
def _score_first(board: Board, search: Search, guess: int) -> int:
    """An aspiration window round the last depth's score, widened until the score falls inside."""
    is_narrow = search.is_selective and search.depth >= _ASPIRATION_DEPTH and abs(guess) < DECIDED
    width = _ASPIRATION_WINDOW if is_narrow else 2 * INFINITY
    while True:
        low, high = max(guess - width, -INFINITY), min(guess + width, INFINITY)
        guess = -negamax(board, search, search.depth - 1, 1, -high, -low)
        if low < guess < high or search.stopped:
            return guess
        width *= 3


@inlined
def _score_move(board: Board, search: Search, index: int, line: int) -> int:
    """The score of the move just made, or -INFINITY if it does not beat the best so far."""
    below, bias, proof = search.depth - 1, search.biases[index], search.proofs[index]
    if proof != UNKNOWN:
        return int(proof) if index == line or proof > search.scores[line] else -INFINITY
    if index == line:
        return _biased(_score_first(board, search, search.scores[line]), bias)
    floor = _biased(search.scores[line], -bias)
    is_winning = has_near_win(search, search.side, floor, floor)
    reduced_by = 0 if is_winning else reduction(board, search, search.depth, index - line, 0)
    if -negamax(board, search, below - reduced_by, 1, -floor - 1, -floor) <= floor:
        return -INFINITY
    if reduced_by and -negamax(board, search, below, 1, -floor - 1, -floor) <= floor:
        return -INFINITY
    score = -negamax(board, search, below, 1, -INFINITY, -floor)
    return _biased(score, bias) if score > floor else -INFINITY


@internal
def _rank_line(board: Board, search: Search, line: int) -> None:
    """Puts the best of the moves from index `line` on at that index. A pass that is stopped keeps its best so far."""
    for index in range(line, search.count):
        move = search.moves[index]
        make(board, move)
        score = _score_move(board, search, index, line)
        unmake(board, move)
        if search.stopped:
            return
        if score != -INFINITY:
            search.scores[index] = score
            _promote(search, index, line)


@internal
def _list_variation(board: Board, search: Search, move: int, ply: int) -> int:
    """Lists the principal variation from the table in `board.tried[0]`, and returns its length."""
    board.tried[0, ply] = move
    make(board, move)
    answer, length = probe(search, board.key) & MOVE_MASK, ply + 1
    if answer != NO_MOVE and length < search.depth and find_ending(board) == GOING_ON and is_legal(board, answer):
        length = _list_variation(board, search, answer, length)
    unmake(board, move)
    return length


@compiled
def _enter(board: Board, search: Search, step: int, argument: int) -> int:
    """The steps share one entry point, as each would otherwise compile its own copy of the rules and the network."""
    if step == _PROVE:
        _prove(board, search)
    elif step == _SORT:
        _sort_statically(board, search)
    elif step == _RANK:
        _rank_line(board, search, argument)
    return _list_variation(board, search, argument, 0) if step == _LIST else 0


def prove(board: Board, search: Search) -> None:
    _enter(board, search, _PROVE, 0)


def sort_statically(board: Board, search: Search) -> None:
    _enter(board, search, _SORT, 0)


def rank_line(board: Board, search: Search, line: int) -> None:
    _enter(board, search, _RANK, line)


def list_variation(board: Board, search: Search, move: int) -> int:
    return _enter(board, search, _LIST, move)
