"""Compares the legal moves of flying morris with those of open_spiel, over random games.

Run it as `uv run --with open_spiel python -m tests.benchmarks.open_spiel_morris`. It fails on any difference.
"""

import sys
from collections import Counter
from random import Random

import pyspiel

from games.rules import Outcome
from games.rules.morris.rules import NINE_MENS_FLYING
from games.rules.morris.state import Move
from tests.benchmarks.matches import Game

GAMES = 1_000
# open_spiel draws only at its 200th turn, so our own draws are put off as far as they go.
RULES = NINE_MENS_FLYING.customise({"repetition_limit": 10, "quiet_limit": None})
POINTS = len(RULES.board.names)
# It numbers the points from the top left, and we from the bottom left.
NUMBERS = [sorted(RULES.board.names, key=lambda name: (-int(name[1]), name)).index(name) for name in RULES.board.names]


def action(move: Move) -> int:
    points = [NUMBERS[point] for point in move if point is not None]
    return points[0] if len(points) == 1 else POINTS + points[0] * POINTS + points[1]


def compare(seed: int) -> tuple[str, int]:
    """How one game ended, and how many lists of moves agreed before that."""
    ours, theirs = Game(RULES, RULES.start(), Random(seed)), pyspiel.load_game("nine_mens_morris").new_initial_state()
    while not isinstance(turn := RULES.turn(ours.state), Outcome) and not theirs.is_terminal():
        same_side = RULES.sides[theirs.current_player()] == turn.side
        if not same_side or sorted(map(action, turn.moves)) != sorted(theirs.legal_actions()):
            sys.exit(f"The moves differ in game {seed}, after {' '.join(ours.moves)}\n{theirs}")
        move = ours.rng.choice(turn.moves)
        ours.play(RULES.format_move(move))
        theirs.apply_action(action(move))
    if theirs.is_terminal() and not any(theirs.returns()):
        return "open_spiel's limit", len(ours.moves)
    winner = RULES.sides[theirs.returns().index(1)] if theirs.is_terminal() else None
    if not isinstance(turn, Outcome) or turn.winner != winner:
        sys.exit(f"The results differ in game {seed}, after {' '.join(ours.moves)}\n{theirs}")
    return turn.reason, len(ours.moves)


def main() -> None:
    endings, lengths = zip(*map(compare, range(GAMES)), strict=True)
    print(f"{GAMES} games agree in {sum(lengths)} positions. Endings: {dict(Counter(endings))}")


if __name__ == "__main__":
    main()
