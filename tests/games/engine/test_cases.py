from dataclasses import asdict

import pytest

from games.rules.tafl.squares import square_names
from tests.boards import CASES, PERFT, rules_of

pytestmark = pytest.mark.usefixtures("compiled_engine")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']}:{case['name']}")
def test_case(case):
    from games.engine.tafl.game import Game

    *earlier, last = case["moves"]
    game = Game(rules_of(case), earlier)
    assert (last in game.legal_moves()) == case["legal"]
    if not case["legal"]:
        with pytest.raises(ValueError, match="cannot be played"):
            game.play(last)
        return
    before = game.position().occupied
    game.play(last)
    vacated = square_names(before - game.position().occupied)
    vacated.remove(last.split("-")[0])
    outcome = game.outcome()
    assert vacated == case["captures"]
    assert (outcome and asdict(outcome)) == case["outcome"]


@pytest.mark.parametrize("case", PERFT, ids=lambda case: f"{case['variant']}:{case['name'][:40]}")
def test_move_counts_at_full_depth(case):
    from games.engine.tafl.game import Game
    from games.engine.tafl.perft import perft

    board = Game(rules_of(case)).board
    assert [perft(board, depth + 1) for depth in range(len(case["perft"]))] == case["perft"]
