import random
from statistics import mean

import pytest

from games.ratings.glicko import Result, Skill, rate


def test_the_example_in_glickmans_paper():
    results = [Result(Skill(1400, 30), 1), Result(Skill(1550, 100), 0), Result(Skill(1700, 300), 0)]
    after = rate(Skill(1500, 200, 0.06), results, tau=0.5)
    assert (after.rating, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def mean_gain_of_the_favoured_side(offset):
    """200 players always take the side that wins 65% between equals, against 200 who never do."""
    rng = random.Random(1)
    favoured, others = [Skill()] * 200, [Skill()] * 200
    for _ in range(50):
        rng.shuffle(others)
        for index, (own, other) in enumerate(zip(favoured, others, strict=True)):
            own, other, score = own.after_idling(1), other.after_idling(1), float(rng.random() < 0.65)
            favoured[index] = rate(own, [Result(other, score, offset)], periods=0)
            others[index] = rate(other, [Result(own, 1 - score, -offset)], periods=0)
    return mean(skill.rating for skill in favoured) - 1500


def test_the_side_offset_takes_away_the_gain_from_a_favourite_side():
    assert abs(mean_gain_of_the_favoured_side(108)) < 15
    assert mean_gain_of_the_favoured_side(0) > 40


def test_the_deviation_has_a_floor_and_grows_with_idle_time():
    skill = Skill()
    for _ in range(200):
        skill = rate(skill, [Result(Skill(1500, 45), 0.5)], periods=0)
    assert (skill.deviation, skill.is_provisional) == (45, False)
    assert skill.after_idling(skill.days_until_provisional).deviation == pytest.approx(110)
    assert skill.after_idling(10**6).deviation == 500
