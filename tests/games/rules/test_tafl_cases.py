from dataclasses import asdict

import pytest

from games.rules import IllegalMove, Outcome
from tests.boards import CASES, PERFT, play, rules_of

MOST_LEAVES = 400_000


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']}:{case['name']}")
def test_case(case):
    rules = rules_of(case)
    *earlier, last = case["moves"]
    state = play(rules, earlier)
    assert (last in map(rules.format_move, rules.turn(state).moves)) == case["legal"]
    if not case["legal"]:
        with pytest.raises(IllegalMove):
            rules.parse_move(state, last)
        return
    move = rules.parse_move(state, last)
    turn = rules.turn(rules.apply(state, move))
    assert rules.captures(state, move) == case["captures"]
    assert (asdict(turn) if isinstance(turn, Outcome) else None) == case["outcome"]


def perft(rules, state, depth):
    turn = rules.turn(state)
    if isinstance(turn, Outcome):
        return 0
    if depth == 1:
        return len(turn.moves)
    return sum(perft(rules, rules.apply(state, move), depth - 1) for move in turn.moves)


@pytest.mark.parametrize("case", PERFT, ids=lambda case: f"{case['variant']}:{case['name'][:40]}")
def test_move_counts(case):
    rules = rules_of(case)
    shallow = [count for count in case["perft"] if count <= MOST_LEAVES]
    assert [perft(rules, rules.start(), depth + 1) for depth in range(len(shallow))] == shallow
