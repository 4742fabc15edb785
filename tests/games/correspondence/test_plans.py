import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import members, personal_data
from games.correspondence import lines, plans
from games.correspondence.models import TOPIC, Plan
from games.play.actions import rulings
from tests.boards import ESCAPE, MINUTE, SHUFFLE
from tests.games.play.match import Match, member, race
from tests.games.play.test_turns import TO_A_MILL, morris
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

SLOW = {"days": 3}


def send(match, side, type, line="", **fields):
    body = {"type": type, "turn_id": match.table.game.turn_id, "moves": line.split()} | fields
    return post(program(match.player(side)), f"games/{match.id}/conditional-moves", body)


def plan(match, side, *written):
    for line in written:
        assert answer(send(match, side, "add", line)) == 200
    return match


def stored(match, side):
    found = program(match.player(side)).get(f"/api/v1/games/{match.id}/conditional-moves").json()
    return [" ".join(line) for line in found["lines"]]


def settled(match):
    """The game's moves, once the sweep has nothing more to do."""
    version = None
    while version != (version := match.table.game.version):
        plans.sweep()
    return " ".join(move["move"] for move in match.state["moves"])


def test_the_answers_are_played_as_the_opponent_follows_a_line():
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3 e2-d2 c3-d3", "d2-e2 d3-c3 e2-f2 c3-b3", "d2-c2 d3-e3")
    assert settled(match) == ""
    assert settled(match.play("d2-e2")) == "d2-e2 d3-c3"
    assert stored(match, "defenders") == ["e2-d2 c3-d3", "e2-f2 c3-b3"]
    assert settled(match.play("e2-f2")) == "d2-e2 d3-c3 e2-f2 c3-b3"
    assert not Plan.objects.exists()


def test_another_move_drops_them():
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3").play("d2-f2")
    assert stored(match, "defenders") == []
    assert (settled(match), Plan.objects.count()) == ("d2-f2", 0)


@pytest.mark.parametrize(("own", "left"), [("d3-c3", ["e2-d2 c3-d3"]), ("d3-b3", [])])
def test_the_player_may_move_before_the_sweep_does(own, left):
    match = plan(Match(clock=SLOW), "defenders", " ".join(SHUFFLE)).play("d2-e2", own)
    assert (settled(match), stored(match, "defenders")) == (f"d2-e2 {own}", left)


def test_a_takeback_drops_them_even_if_the_same_move_comes_again():
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3").play("d2-e2")
    match.agree("takeback", "attackers")
    assert (settled(match.play("d2-e2")), Plan.objects.count()) == ("d2-e2", 0)


def test_the_end_drops_them():
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3")
    match.act("attackers", "resign")
    assert (stored(match, "defenders"), settled(match), Plan.objects.count()) == ([], "", 0)
    assert answer(send(match, "defenders", "add", "d2-e2 d3-c3")) == (409, "game_over")


def test_they_wait_out_a_pause():
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3").play("d2-e2")
    rulings.pause(match.id)
    assert settled(match) == "d2-e2"
    rulings.resume(match.id)
    assert settled(match) == "d2-e2 d3-c3"


def test_an_answer_comes_too_late_once_the_time_has_run_out(time):
    match = plan(Match(clock=SLOW).play(*SHUFFLE[:2]), "defenders", "e2-d2 c3-d3").play("e2-d2")
    time.passes(days=3, seconds=1)
    assert (settled(match), match.outcome) == (" ".join(SHUFFLE[:3]), ("attackers", "timeout"))


def test_two_players_lines_answer_each_other_to_the_end():
    match = plan(Match(clock=SLOW), "defenders", " ".join(ESCAPE)).play(ESCAPE[0])
    plan(match, "attackers", " ".join(ESCAPE[1:-1]))
    assert (settled(match), match.outcome[0], Plan.objects.count()) == (" ".join(ESCAPE), "defenders", 0)


def test_turns_of_several_steps_are_planned_whole():
    match = morris(clock=SLOW).play(*TO_A_MILL[:3])
    assert answer(send(match, "white", "add", "d2 g1")) == (400, "bad_line")
    plan(match, "white", "d2 g1 xb2")
    assert answer(send(match, "white", "add", "d2 g1 xd2")) == (409, "conflicting_lines")
    assert settled(match.play("d2")) == "a1 b2 d1 d2 g1 xb2"


def test_the_answer_waits_for_the_opponents_whole_turn():
    match = plan(morris(clock=SLOW).play(*TO_A_MILL[:4]), "black", "g1 xb2 b2", "g1 xd2 d2")
    assert (settled(match.play("g1")), stored(match, "black")) == (" ".join(TO_A_MILL), ["xb2 b2", "xd2 d2"])
    assert settled(match.play("xd2")).endswith("g1 xd2 d2")


def test_a_chain_of_jumps_is_played():
    position = ".W..WW./.W....W/.W.R.../..R..../......./......./.RR.RR."
    match = Match(variant="halatafl", side="white", position=position, turn="red", clock=SLOW)
    assert answer(send(match, "white", "add", "e7-e6 b2-b4")) == (400, "bad_line")
    plan(match, "white", "e7-e6 b2-b4 stop")
    assert (settled(match.play("e7-e6")), match.state["turn"]) == ("e7-e6 b2-b4 stop", "red")


def test_a_longer_line_stands_for_its_beginning_and_a_repeat_adds_nothing():
    whole = " ".join(SHUFFLE)
    match = plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3", whole, "d2-e2 d3-c3", whole)
    assert stored(match, "defenders") == [whole]


def test_a_second_answer_to_the_same_moves_is_refused_unless_it_replaces_the_first():
    match = plan(Match(clock=SLOW), "defenders", " ".join(SHUFFLE), "d2-c2 d3-e3")
    refusal = send(match, "defenders", "add", "d2-e2 d3-b3").json()
    assert refusal == {"code": "conflicting_lines", "message": "After d2-e2, another of your lines answers d3-c3."}
    send(match, "defenders", "add", "d2-e2 d3-b3", replace=True)
    assert stored(match, "defenders") == ["d2-c2 d3-e3", "d2-e2 d3-b3"]
    assert send(match, "defenders", "remove", "d2-c2 d3-e3").json()["lines"] == [["d2-e2", "d3-b3"]]
    assert send(match, "defenders", "clear").json()["lines"] == []


@pytest.mark.parametrize(
    ("side", "line", "fields", "refusal"),
    [
        ("defenders", "", {}, (400, "bad_line")),
        ("defenders", "d2-e2", {}, (400, "bad_line")),
        ("defenders", "d2-e2 " * (lines.LONGEST_LINE + 1), {}, (400, "bad_line")),
        ("defenders", "d2-e2 d3-e2", {}, (400, "illegal_move")),
        ("defenders", " ".join([*ESCAPE, "f2-f3", "a1-a2"]), {}, (400, "game_over")),
        ("defenders", "d2-e2 d3-c3", {"turn_id": 7}, (409, "stale_turn")),
        ("attackers", "d2-e2 d3-c3", {}, (409, "your_turn")),
    ],
)
def test_a_bad_line_is_refused_and_the_others_stay(side, line, fields, refusal):
    match = plan(Match(clock=SLOW), "defenders", "d2-c2 d3-e3")
    assert answer(send(match, side, "add", line, **fields)) == refusal
    assert stored(match, "defenders") == ["d2-c2 d3-e3"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"clock": MINUTE}, "correspondence"),
        ({}, "correspondence"),
        ({"clock": SLOW, "variant": "tabula", "side": "white"}, "dice"),
        ({"clock": SLOW, "opponent": "local"}, "another person"),
        ({"clock": SLOW, "opponent": "master"}, "another person"),
    ],
)
def test_some_games_have_none(terms, cause):
    refusal = send(Match(**terms), terms.get("side", "attackers"), "add", "d2-e2 d3-c3").json()
    assert refusal["code"] == "cannot_plan"
    assert cause in refusal["message"]


def test_there_are_only_so_many_lines_and_changes(lower):
    match = Match(clock=SLOW)
    firsts = [move for move in match.state["legal"] if not move.endswith(("c3", "3"))]
    plan(match, "defenders", *(f"{move} d3-c3" for move in firsts[: lines.MOST_LINES]))
    assert answer(send(match, "defenders", "add", "b4-b3 d5-c5")) == (409, "too_many_lines")
    lower("conditional_move", 1)
    assert [answer(send(match, "defenders", "clear")) for _ in range(2)] == [200, (429, "rate_limited")]


def test_the_opponent_sees_no_sign_of_them_and_they_go_with_the_account(time):
    match = Match(member("Astrid"), bjorn := member("Bjorn"), clock=SLOW)
    before = match.state
    plan(match, "defenders", "d2-e2 d3-c3")
    assert (match.state, stored(match, "attackers")) == (before, [])
    assert answer(program(member("Loki")).get(f"/api/v1/games/{match.id}/conditional-moves")) == (403, "not_a_player")
    assert personal_data.download(bjorn)["conditional_moves"][0]["lines"] == [["d2-e2", "d3-c3"]]
    members.delete_account(bjorn)
    assert not Plan.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_servers_that_sweep_at_once_answer_once():
    match = plan(Match(clock=SLOW), "defenders", " ".join(SHUFFLE)).play("d2-e2")
    race(*[plans.sweep] * 4)
    assert (match.state["ply"], stored(match, "defenders")) == (2, ["e2-d2 c3-d3"])


@pytest.mark.django_db(transaction=True)
def test_a_move_wakes_the_sweep_and_one_in_real_time_asks_nothing(monkeypatch):
    topics = []
    quick, slow = Match(clock=MINUTE), plan(Match(clock=SLOW), "defenders", "d2-e2 d3-c3")
    monkeypatch.setattr("games.live.pushes.pushes.publish_here", topics.append)
    with CaptureQueriesContext(connection) as queries:
        quick.play("d2-e2")
    assert not [query for query in queries if Plan._meta.db_table in query["sql"]]
    slow.play("d2-e2")
    assert topics.count(TOPIC) == 1
