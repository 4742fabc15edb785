import random

import pytest

from games.rules import VARIANTS
from games.rules.symmetry import images


@pytest.mark.parametrize("variant", [key for key, variant in VARIANTS.items() if not variant.rules.has_dice])
def test_a_positions_images_have_as_many_moves_as_it_has(variant):
    rules, rng = VARIANTS[variant].rules, random.Random(1)
    state = rules.start()
    for _ in range(3):
        state = rules.apply(state, rng.choice(rules.turn(state).moves))
    position = rules.format_position(state)
    views = images(rules, position)
    assert position in views
    assert len(views) > 1
    for view in views:
        # An image may have the colours changed over.
        starts = [rules.customise(None, view, mover) for mover in rules.sides]
        assert len(rules.turn(state).moves) in [len(seen.turn(seen.start()).moves) for seen in starts]
