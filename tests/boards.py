"""Boards drawn as text, and the shared rule cases."""

import json
import re
from pathlib import Path

from games.rules import Choice, get_variant

DATA = Path(__file__).parent / "data"
CASES = json.loads((DATA / "tafl-cases.json").read_text())["cases"]
PERFT = json.loads((DATA / "tafl-perft.json").read_text())["positions"]


def drawn(board):
    """The position that a drawing shows, its top rank first."""
    ranks = ["".join(line.split()) for line in reversed(board.strip().splitlines())]
    return "/" + re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks)) + "/"


def rules_of(case):
    return get_variant(case["variant"]).rules.customise(position=case["position"], turn=case["turn"])


def play(rules, moves):
    state = rules.start()
    for text in moves:
        assert isinstance(rules.turn(state), Choice), f"the game was over before {text}"
        state = rules.apply(state, rules.parse_move(state, text))
    return state


def quiet_game(rules, turns, rng):
    """Moves that take nothing, repeat nothing and leave the game going."""
    state, texts = rules.start(), []
    for _ in range(turns):
        moves = list(rules.turn(state).moves)
        rng.shuffle(moves)
        for move in moves:
            after = rules.apply(state, move)
            if after.quiet_turns and after.repetitions == 1 and isinstance(rules.turn(after), Choice):
                break
        else:
            raise AssertionError("no quiet move is left")
        state = after
        texts.append(rules.format_move(move))
    return texts
