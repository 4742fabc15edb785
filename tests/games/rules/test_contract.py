"""What shared code relies on, in every variant of the catalogue."""

import doctest
import json
import random

import pytest

import games.rules
from games.rules import VARIANTS, Choice, UnknownVariant, get_variant
from games.rules.tafl import position, squares

every_variant = pytest.mark.parametrize("rules", [v.rules for v in VARIANTS.values()], ids=list(VARIANTS))


@every_variant
def test_a_random_game_ends_and_all_of_it_survives_being_written(rules):
    rng = random.Random(1)
    points = {point.name for point in rules.layout.points}
    state = rules.start()
    while isinstance(turn := rules.turn(state), Choice):
        assert turn.side == rules.side_to_move(state)
        move = rng.choice(turn.moves)
        assert rules.parse_move(state, rules.format_move(move)) == move
        assert points.issuperset(rules.captures(state, move))
        state = rules.apply(state, move)
        assert rules.load_state(rules.dump_state(state)) == state
        assert all(points.issuperset(marked) for marked in rules.marks(state).values())
    assert turn.winner in (*rules.sides, None)


@every_variant
def test_switches_and_start_rebuild_the_rules(rules):
    start = rules.start()
    switches = json.loads(json.dumps(rules.dump_switches()))
    assert rules.customise(switches, rules.format_position(start), rules.side_to_move(start)) == rules


def test_an_unknown_variant_is_told_the_known_ones():
    with pytest.raises(UnknownVariant, match=r"no variant “chess”.*brandubh"):
        get_variant("chess")


@pytest.mark.parametrize("module", [games.rules, position, squares])
def test_the_examples_in_docstrings_run(module):
    results = doctest.testmod(module)
    assert results.attempted
    assert not results.failed
