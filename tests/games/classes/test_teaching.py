"""Pairing, pausing, tasks and tournaments."""

from collections import Counter

import pytest

from accounts.refusal import Refusal
from games.puzzles import shipped
from tests.boards import MINUTE, SHUFFLE
from tests.games.classes.school import School, browser_of
from tests.games.play.match import Match, member
from tests.games.studies.shelf import Shelf
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db


def pairs(school):
    return [[player["name"] for player in match.state["players"].values()] for match in school.running]


def test_everybody_is_paired_once_and_the_odd_one_out_gets_the_computer():
    school = School(7)
    assert len(school.act("pair", variant="tablut")["games"]) == 4
    assert Counter(name for pair in pairs(school) for name in pair) == Counter(
        [*(pupil.name for pupil in school.pupils), "Apprentice"]
    )
    assert len(school.act("pair", variant="tablut")["games"]) == 4
    school.join("Late"), school.join("Later")
    assert {game["variant"] for game in school.act("pair")["games"]} == {"tablut"}
    assert sorted(pairs(school)[-1]) == ["Late", "Later"]


@pytest.mark.parametrize("action", ["pair", "start_tournament"])
def test_a_pairing_that_is_sent_again_is_confirmed_and_makes_no_second_round(action):
    school = School(4)
    first = school.act(action, action_id="a")
    assert school.act(action, action_id="a")["games"] == first["games"]
    school.play_out()
    assert len(school.act(action, action_id="a")["games"]) == 2
    assert len(school.act("pair", action_id="b")["games"]) == 4


def test_a_late_copy_of_a_pause_does_not_undo_the_resumption():
    school = School(2)
    school.act("pause", action_id="a"), school.act("resume", action_id="b")
    assert not school.act("pause", action_id="a")["paused"]


@pytest.mark.parametrize("variant", ["brandubh", "saxon-7"])
def test_each_round_brings_a_new_opponent_and_the_second_the_other_side(variant):
    school, rounds = School(9), []
    for _ in range(4):
        school.act("pair", variant=variant)
        rounds.append(pairs(school))
        school.act("stop_games")
    assert max(Counter(frozenset(pair) for each in rounds for pair in each).values()) == 1
    attackers = [{pair[0] for pair in each} - {"Apprentice"} for each in rounds]
    assert attackers[0].isdisjoint(attackers[1])


def test_the_absent_and_those_who_sit_out_are_left_out_and_last_week_s_games_are_called_off(time):
    school = School(4)
    school.act("pair", variant="brandubh")
    old = [match.play(*SHUFFLE[:2]) for match in school.running]
    school.act("pause")
    time.passes(days=7)
    for pupil in school.pupils[:3]:
        school.read(pupil)
    school.act("sit_out", pupil=school.pupils[2].pk)
    assert [pupil["here"] for pupil in school.act("pair")["pupils"]] == [True, True, True, False]
    assert [set(pair) for pair in pairs(school)] == [{pupil.name for pupil in school.pupils[:2]}]
    assert {match.outcome[1] for match in old} == {"annulled"}


def test_a_pupil_who_has_handed_their_tablet_on_is_not_paired():
    school = School(4)
    browser_of(school.pupils[0]).post("/class/leave")
    browser_of(school.pupils[1]).post("/join", {"code": school.row.code, "name": "Ola"})
    school.act("pair", variant="brandubh")
    assert {name for pair in pairs(school) for name in pair} == {
        "Apprentice",
        "Ola",
        *(pupil.name for pupil in school.pupils[2:]),
    }


def test_bad_terms_change_nothing():
    school = School(2)
    assert answer(school.asking("pair", variant="chess"))[0] == 400
    assert answer(school.asking("pair", variant="tablut", clock={"days": 1})) == (400, "bad_clock")
    assert answer(school.asking("pair", by=school.pupils[0], variant="tablut")) == (403, "not_teacher")
    assert (school.running, school.row.variant) == ([], "brandubh")


def test_a_pause_stops_every_board_and_its_clock(time, django_capture_on_commit_callbacks):
    school = School(2)
    school.act("pair", variant="brandubh", clock=MINUTE)
    match = school.running[0].play(*SHUFFLE[:2])
    alone = Match(school.pupils[0], opponent="apprentice")
    assert school.act("pause")["paused"]
    with django_capture_on_commit_callbacks(execute=True):
        meanwhile = Match(school.pupils[1], opponent="apprentice")
    before = match.state["remaining_ms"]
    time.passes(minutes=10)
    assert school.act("pair")["paused"]
    assert [each.state["paused"] for each in (match, alone, meanwhile)] == ["teacher"] * 3
    with pytest.raises(Refusal, match="The teacher has paused"):
        match.play(SHUFFLE[2])
    school.act("resume")
    assert match.state["remaining_ms"] == before
    assert [each.state["paused"] for each in (match.play(SHUFFLE[2]), alone, meanwhile)] == [None] * 3


def test_a_tournament_pairs_equals_and_counts_stopped_games_as_draws():
    school = School(8)
    school.act("start_tournament", variant="brandubh")
    assert answer(school.asking("pair")) == (409, "games_running")
    winners = {pair[0] for pair in pairs(school)}
    school.play_out()
    school.act("pair")
    assert {len(winners & set(pair)) for pair in pairs(school)} == {0, 2}
    ended = school.act("end_tournament")["tournament"]
    assert (ended["rounds"], ended["over"]) == (2, True)
    assert [(row["rank"], row["points"]) for row in ended["standings"]] == [(1, 1.5)] * 4 + [(5, 0.5)] * 4
    school.act("pair")
    school.play_out()
    assert school.read(school.pupils[0])["tournament"] == ended


def test_a_pupil_is_called_to_whichever_is_newer_of_the_task_and_their_game(time):
    school = School(2)

    def called_to():
        time.passes(seconds=1)
        return (school.read(school.pupils[0])["call"] or {}).get("link")

    assert called_to() is None
    school.act("set_task", kind="lesson")
    assert called_to() == "/learn/tafl"
    school.act("pair", variant="brandubh")
    assert called_to() == f"/games/{school.running[0].id}"
    school.act("set_task", kind="puzzles", key="escape")
    assert called_to() == "/puzzles/next?theme=escape"
    assert answer(school.asking("set_task", kind="lesson", key="chess")) == (400, "bad_task")


def test_a_private_study_is_open_to_the_class_while_it_is_set():
    school = School(1)
    own, public = Shelf(school.teacher), Shelf(member("Astrid"), visibility="public")

    def may_read(shelf):
        return program(school.pupils[0]).get(f"/api/v1/studies/{shelf.id}").status_code == 200

    assert answer(school.asking("set_task", kind="study", key=Shelf(member("Loki")).id)) == (404, "unknown_study")
    assert answer(school.asking("set_task", kind="study", key=public.id)) == (400, "bad_task")
    assert not may_read(own)
    school.act("set_task", kind="study", key=own.id)
    assert (may_read(own), may_read(public)) == (True, False)
    school.act("clear_task")
    assert not may_read(own)


def test_the_teacher_alone_sees_how_far_each_pupil_is():
    school = School(2)
    browser = browser_of(school.pupils[0])
    for step, move in [("move", "d1-d4"), ("move", "d1-d4"), ("capture", "e3-e4")]:
        browser.get("/learn/judge", {"step": step, "move": move})
    key, puzzle = next((key, each) for key, each in shipped.read().items() if " " not in each.lines[0])
    post(program(school.pupils[0]), f"puzzles/{key}/attempts", {"moves": [puzzle.lines[0]]})
    assert [(each["steps"], each["puzzles"]) for each in school.read()["pupils"]] == [(["move"], 1), ([], 0)]
    assert browser.get("/learn").context["known"] == ["move"]
    seen = school.read(school.pupils[1])
    assert ("code" in seen, seen["pupils"][0].keys()) == (False, {"id", "name"})
