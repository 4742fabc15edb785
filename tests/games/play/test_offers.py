import random

import pytest

from games.rules import get_variant
from tests.boards import ESCAPE, MINUTE, SHUFFLE, quiet_game
from tests.games.play.match import Match

pytestmark = pytest.mark.django_db


def test_offering_what_the_opponent_has_offered_accepts_it():
    match = Match()
    assert match.act("attackers", "offer", kind="draw")["offer"] == {"kind": "draw", "by": "attackers"}
    match.act("defenders", "offer", kind="draw")
    assert (match.outcome, match.state["offer"]) == ((None, "agreement"), None)


@pytest.mark.parametrize(("side", "kind"), [("attackers", "draw"), ("defenders", "takeback")])
def test_only_the_opponents_own_offer_can_be_accepted(side, kind):
    match = Match().play(*SHUFFLE)
    match.act("attackers", "offer", kind="draw")
    with match.refuses("no_offer"):
        match.act(side, "accept", kind=kind)


def test_a_draw_offer_outlives_its_makers_move_but_not_the_reply():
    match = Match()
    match.act("attackers", "offer", kind="draw")
    assert match.play("d2-e2").state["offer"] is not None
    assert match.play("d3-c3").state["offer"] is None


def test_scenario_19_a_second_draw_offer_works_after_20_moves():
    moves = quiet_game(get_variant("brandubh").rules, 20, random.Random(1))
    match = Match()
    match.act("attackers", "offer", kind="draw")
    match.act("defenders", "decline", kind="draw")
    match.play(*moves[:19])
    with match.refuses("too_soon"):
        match.act("attackers", "offer", kind="draw")
    match.play(moves[19]).agree("draw", "attackers")
    assert match.outcome == (None, "agreement")


@pytest.mark.parametrize(("asker", "ply"), [("attackers", 2), ("defenders", 3)])
def test_a_takeback_returns_to_the_askers_last_turn(asker, ply):
    match = Match().play(*SHUFFLE)
    earlier = Match().play(*SHUFFLE[:ply]).state
    match.agree("takeback", asker)
    for field in ("position", "turn", "ply", "last", "moves", "repetitions", "legal"):
        assert match.state[field] == earlier[field]
    assert match.state["turn_id"] == 5


def test_scenario_19_a_second_takeback_works_like_the_first():
    match = Match().play("d2-e2")
    for move in ("d2-f2", "d2-g2"):
        assert match.agree("takeback", "attackers")["ply"] == 0
        match.play(move)
    assert [move["move"] for move in match.state["moves"]] == ["d2-g2"]


def test_a_move_that_was_taken_back_is_not_played_by_a_late_copy():
    match = Match().play("d2-e2")
    match.agree("takeback", "attackers")
    with match.refuses("stale_turn"):
        match.act("attackers", "move", move="d2-e2", turn_id=0)


def test_a_takeback_needs_a_move_of_ones_own():
    match = Match().play("d2-e2")
    with match.refuses("cannot_take_back"):
        match.act("defenders", "offer", kind="takeback")


def test_on_one_screen_a_takeback_undoes_one_turn_at_once():
    assert Match(opponent="local").play(*SHUFFLE[:3]).act("attackers", "offer", kind="takeback")["ply"] == 2


def test_the_computer_grants_takebacks_and_rematches_at_once_but_no_draw():
    match = Match(opponent="apprentice").play(*SHUFFLE)
    assert match.act("attackers", "offer", kind="takeback")["ply"] == 2
    assert match.act("attackers", "offer", kind="draw")["offer"] is None
    match.act("attackers", "resign")
    rematch = Match.of(match.act("attackers", "offer", kind="rematch")["rematch"])
    assert rematch.player("attackers").name == "Apprentice"


def test_scenario_19_each_rematch_swaps_sides_and_keeps_the_terms():
    first = Match(clock=MINUTE, rules={"shieldwall": True}).play(*ESCAPE)
    second = Match.of(first.agree("rematch", "defenders")["rematch"]).play(*ESCAPE)
    third = Match.of(second.agree("rematch", "defenders")["rematch"])
    assert first.player("attackers") == second.player("defenders") == third.player("attackers")
    assert (third.state["clock"], third.state["rules"], third.seconds) == (MINUTE, first.state["rules"], (60, 60))


def test_a_rematch_needs_a_finished_game_of_two():
    running, cancelled = Match(), Match(joined=False)
    cancelled.act("attackers", "abort")
    for match in (running, cancelled):
        with match.refuses("cannot_rematch"):
            match.act("attackers", "offer", kind="rematch")


def test_a_draw_offer_that_is_pushed_aside_may_be_made_again():
    match = Match().play(*SHUFFLE)
    match.act("attackers", "offer", kind="draw")
    match.act("defenders", "offer", kind="takeback")
    assert match.act("attackers", "offer", kind="draw")["offer"] == {"kind": "draw", "by": "attackers"}
