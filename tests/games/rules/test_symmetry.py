import random

import pytest

from games.rules import VARIANTS, Choice
from games.rules.symmetry import images


@pytest.mark.parametrize("variant", [key for key, variant in VARIANTS.items() if not variant.rules.has_dice])
def test_a_positions_images_have_as_many_moves_as_it_has(variant):
    rules, rng = VARIANTS[variant].rules, random.Random(1)
    state = rules.start()
    for _ in range(3):
        state = rules.apply(state, rng.choice(rules.turn(state).moves))
    position, side = rules.format_position(state), rules.side_to_move(state)
    views = images(rules, position)
    assert position in views
    assert len(views) > 1
    turns = [(seen := rules.customise(None, view, side)).turn(seen.start()) for view in views]
    assert all(isinstance(turn, Choice) for turn in turns)
    assert {len(turn.moves) for turn in turns} == {len(rules.turn(state).moves)}
