import pytest

from tests.boards import SHUFFLE
from tests.games.play.match import Match

pytestmark = pytest.mark.django_db


def begun(initial_s=180):
    return Match(clock={"initial_s": initial_s, "increment_s": 0}).play(*SHUFFLE[:2])


@pytest.mark.parametrize(("result", "winner"), [("win", "defenders"), ("draw", None)])
@pytest.mark.parametrize(("initial_s", "wait_s"), [(180, 60), (1200, 300)])
def test_a_claim_opens_after_a_minute_or_a_quarter_of_the_time_left(time, initial_s, wait_s, result, winner):
    match = begun(initial_s)
    time.passes(seconds=wait_s - 1)
    assert match.state["presence"]["claim_in_ms"] == 1000
    with match.refuses("cannot_claim"):
        match.act("defenders", "claim", result=result)
    time.passes(seconds=1)
    match.act("defenders", "claim", result=result)
    assert match.outcome == (winner, "abandonment")


def test_any_request_renews_presence(time):
    match = begun()
    time.passes(seconds=50)
    match.act("attackers", "ping")
    time.passes(seconds=50)
    with match.refuses("cannot_claim"):
        match.act("defenders", "claim", result="win")


def test_scenario_14_no_claim_on_ones_own_turn_and_the_wait_starts_with_theirs(time):
    match = begun()
    time.passes(seconds=100)
    with match.refuses("cannot_claim"):
        match.act("attackers", "claim", result="win")
    match.play("e2-d2")
    time.passes(seconds=59)
    with match.refuses("cannot_claim"):
        match.act("attackers", "claim", result="win")


@pytest.mark.parametrize("terms", [{}, {"opponent": "master", "clock": {"initial_s": 180, "increment_s": 0}}])
def test_no_claim_without_a_clock_or_against_the_computer(time, terms):
    match = Match(**terms).play(*SHUFFLE[:3])
    time.passes(days=2)
    with match.refuses("cannot_claim"):
        match.act("attackers", "claim", result="win")
