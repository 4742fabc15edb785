"""The workers' part of measuring a house variant: a few more turns of one game of the computer against itself."""

from time import thread_time

from games.engine.levels import LEVELS
from games.engine.player import choose_turn
from games.jobs.queue import Json
from games.play.table import stored_rules
from games.rules import Choice

TASK = "play_for_balance"
LEVEL = "huntress.runa"
# A noisier level opens, so that no two games are alike.
_OPENER, _OPENING_MOVES = "fisher.egil", 6
_SLICE_S = 0.3  # The computer's moves in people's games wait meanwhile.


def play_on(task: Json) -> Json:
    """Gives the `moves` so far and, once the game is over, its `winner`."""
    rules, moves, began = stored_rules(*task["setup"]), list(task["moves"]), thread_time()
    state = rules.start()
    steps = task["moves"]
    while True:
        for step in steps:
            state = rules.apply(state, rules.parse_move(state, step))
        if not isinstance(turn := rules.turn(state), Choice):
            return {"moves": moves, "winner": getattr(turn, "winner", None)}
        if len(moves) > len(task["moves"]) and thread_time() - began > _SLICE_S:
            return {"moves": moves}
        level = _OPENER if len(moves) < _OPENING_MOVES else LEVEL
        moves += (steps := choose_turn(rules, moves, LEVELS[level], seed=task["seed"] * 10_000 + len(moves)))
