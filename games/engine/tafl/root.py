"""Ranks the moves of the position in hand, in `search.moves`."""

from games.engine.tafl.board import Board
from games.engine.tafl.endings import GOING_ON, find_ending, occurrences
from games.engine.tafl.evaluation import evaluate
from games.engine.tafl.impulse import appeal
from games.engine.tafl.jit import compiled, inlined, internal
from games.engine.tafl.search import negamax, reduction
from games.engine.tafl.state import DECIDED, INFINITY, Search
from games.engine.tafl.turns import make, unmake
from games.engine.tafl.verdicts import OPEN, verdict

_REPEATING = 40  # Shuffling to and fro is dull, and uses up the repetitions that the rules allow.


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


@inlined
def _first_impression(board: Board, search: Search, move: int, is_rash: bool) -> int:
    if is_rash and find_ending(board) == GOING_ON:
        return appeal(board, move)
    score = verdict(board, search, 1)
    return -evaluate(board) if score == OPEN else -score


@compiled
def glance(board: Board, search: Search, is_rash: bool) -> None:
    """Sorts the moves by how they look. It cannot be stopped, so a win in one is never missed."""
    for index in range(search.count):
        move = search.moves[index]
        make(board, move)
        search.biases[index] -= _REPEATING * (occurrences(board, board.turn) - 1)
        score = _biased(_first_impression(board, search, move, is_rash), search.biases[index])
        unmake(board, move)
        search.scores[index] = score
        place = index
        while place > 0 and search.scores[place - 1] < score:
            place -= 1
        _promote(search, index, place)


@inlined
def _score_move(board: Board, search: Search, index: int) -> int:
    """The score of the move just made, or -INFINITY if it does not beat the best so far."""
    below, bias = search.depth - 1, search.biases[index]
    floor = -INFINITY
    if index > 0:
        floor = _biased(search.scores[0], -bias)
        less = reduction(board, search.moves[index], below - 1, index, floor)
        if -negamax(board, search, below - less, 1, -floor - 1, -floor) <= floor:
            return -INFINITY
    score = -negamax(board, search, below, 1, -INFINITY, -floor)
    return _biased(score, bias) if score > floor else -INFINITY


@compiled
def deepen(board: Board, search: Search) -> None:
    """Searches one turn deeper. The best move so far goes first, so even an unfinished pass is of use."""
    search.depth += 1
    for index in range(search.count):
        move = search.moves[index]
        make(board, move)
        score = _score_move(board, search, index)
        unmake(board, move)
        if search.stopped:
            return
        if score != -INFINITY:
            search.scores[index] = score
            _promote(search, index, 0)
