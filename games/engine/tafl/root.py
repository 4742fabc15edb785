"""Ranks the moves of the position in hand, in `search.moves`."""

from games.engine.tafl.board import MOVE_MASK, Board
from games.engine.tafl.endings import GOING_ON, find_ending, occurrences
from games.engine.tafl.impulse import appeal
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.moves import NO_MOVE, is_legal, list_moves
from games.engine.tafl.network import accumulate, accumulate_afresh, form_hunches, judge
from games.engine.tafl.ordering import hunch_about
from games.engine.tafl.pruning import is_racing, reduction
from games.engine.tafl.search import negamax
from games.engine.tafl.state import DECIDED, INFINITY, OPEN, Search
from games.engine.tafl.table import look_up
from games.engine.tafl.turns import make, unmake
from games.engine.tafl.verdicts import verdict

_REPEATING = 40  # Shuffling to and fro is dull, and uses up the repetitions that the rules allow.
_HUNCH_SHARE = 6
_WINDOW, _WINDOW_DEPTH = 40, 4


@compiled
def begin(board: Board, search: Search) -> None:
    search.side, search.depth, search.nodes, search.stopped = board.side, 0, 0, False
    search.count = list_moves(board, 0)
    for index in range(search.count):
        search.moves[index], search.biases[index], search.proofs[index] = board.moves[0, index], 0, OPEN
    accumulate_afresh(board, search, 0)


@inlined
def _biased(score: int, bias: int) -> int:
    """Chance never reorders wins or losses."""
    return score if abs(score) >= DECIDED else score + bias


@internal
def _promote(search: Search, index: int, place: int) -> None:
    for at in range(index, place, -1):
        search.moves[at], search.moves[at - 1] = search.moves[at - 1], search.moves[at]
        search.scores[at], search.scores[at - 1] = search.scores[at - 1], search.scores[at]
        search.biases[at], search.biases[at - 1] = search.biases[at - 1], search.biases[at]
        search.proofs[at], search.proofs[at - 1] = search.proofs[at - 1], search.proofs[at]


@inlined
def _first_impression(board: Board, search: Search, move: int, is_rash: bool) -> int:
    if is_rash and find_ending(board) == GOING_ON:
        return appeal(board, move)
    score = verdict(board, search, 1)
    if score != OPEN:
        return -score
    accumulate(board, search, 1)
    return -judge(board, search, 1) + (hunch_about(search, move) // _HUNCH_SHARE if search.network else 0)


@compiled
def glance(board: Board, search: Search, is_rash: bool) -> None:
    """Sorts the moves by how they look. It cannot be stopped, so a win in one is never missed."""
    if search.network:
        judge(board, search, 0)
        form_hunches(board, search, 0)
    for index in range(search.count):
        move, score = search.moves[index], search.proofs[index]
        make(board, move)
        search.biases[index] -= _REPEATING * (occurrences(board, board.turn) - 1)
        if score == OPEN:
            score = _biased(_first_impression(board, search, move, is_rash), search.biases[index])
        unmake(board, move)
        search.scores[index] = score
        place = index
        while place > 0 and search.scores[place - 1] < score:
            place -= 1
        _promote(search, index, place)


@inlined
def _score_first(board: Board, search: Search, guess: int) -> int:
    """A narrow window round the last depth's score is quicker, as long as the score stays inside."""
    width = _WINDOW if search.is_selective and search.depth >= _WINDOW_DEPTH and abs(guess) < DECIDED else 2 * INFINITY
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
    if proof != OPEN:
        return int(proof) if index == line or proof > search.scores[line] else -INFINITY
    if index == line:
        return _biased(_score_first(board, search, search.scores[line]), bias)
    floor = _biased(search.scores[line], -bias)
    less = 0 if is_racing(search, search.side, floor, floor) else reduction(board, search, search.depth, index - line)
    if -negamax(board, search, below - less, 1, -floor - 1, -floor) <= floor:
        return -INFINITY
    if less and -negamax(board, search, below, 1, -floor - 1, -floor) <= floor:
        return -INFINITY
    score = -negamax(board, search, below, 1, -INFINITY, -floor)
    return _biased(score, bias) if score > floor else -INFINITY


@compiled
def rank_line(board: Board, search: Search, line: int) -> None:
    """Finds the best move but for the first `line`. The best so far goes first, so an unfinished pass is of use."""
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


@compiled
def foresee(board: Board, search: Search, move: int, ply: int) -> int:
    """Follows the table from a move, listing the line in `board.tried[0]`. Gives its length."""
    board.tried[0, ply] = move
    make(board, move)
    answer, length = look_up(search, board.key) & MOVE_MASK, ply + 1
    if answer != NO_MOVE and length < search.depth and find_ending(board) == GOING_ON and is_legal(board, answer):
        length = foresee(board, search, answer, length)
    unmake(board, move)
    return length


@compiled
def standing(board: Board, search: Search) -> int:
    return judge(board, search, 0)
