"""Master's games do not all begin alike, and it gives nothing away for that."""

from math import inf
from random import Random

import pytest

from games.engine.families import engine_for
from games.engine.general.choice import choose, replay
from games.engine.levels import LEVELS
from games.rules import get_variant

MASTER = LEVELS["master"].general


def turns_chosen(variant, moves, seeds):
    guide = engine_for(get_variant(variant).rules).guide(get_variant(variant).rules, MASTER)
    for seed in seeds:
        yield tuple(choose(guide, replay(guide, moves), MASTER, inf, Random(seed)))


@pytest.mark.parametrize(
    ("variant", "moves"),
    [
        pytest.param("halatafl", ["d3-d4", "d5-d3", "d2-d4"], id="red's first choice in halatafl"),
        pytest.param("tabula", ["6,3,1"], id="one throw in tabula"),
        pytest.param("nine-mens-morris", [], id="the first man in morris"),
    ],
)
def test_master_varies_between_turns_that_are_about_equal(variant, moves, compiled_engine):
    chosen = turns_chosen(variant, moves, range(30))
    first = next(chosen)
    assert any(turn != first for turn in chosen)


@pytest.mark.parametrize(
    ("variant", "moves", "best"),
    [
        pytest.param("halatafl", [], ("d3-d4",), id="any other first step loses a man"),
        pytest.param("tabula", ["5,4,2"], ("13-8", "8-4", "6-4"), id="this throw makes a point"),
    ],
)
def test_master_keeps_to_a_turn_that_is_clearly_best(variant, moves, best):
    assert set(turns_chosen(variant, moves, range(3))) == {best}
