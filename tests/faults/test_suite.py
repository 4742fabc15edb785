"""A short run of the fault suite, and faults planted in its results to show that the checker sees them."""

import pytest

from games.play import timings
from tests.faults import checker, trial
from tests.faults.scene import Scene
from tests.faults.schedule import can_fill_disk, kinds_for, schedule

pytestmark = pytest.mark.server


@pytest.fixture(scope="module")
def short_run(pytestconfig):
    """One fault of each kind."""
    embedded = pytestconfig.getoption("parts") == "embedded"
    faults = schedule(len(kinds_for(embedded=embedded)), seed=14, embedded=embedded)
    return trial.run(faults, seed=14, boards=20, halls=3, embedded=embedded)


def test_a_short_run_breaks_no_promise(short_run):
    stored, ledger = short_run
    assert checker.broken_promises(stored, ledger) == {}
    assert all([ledger.moves_confirmed, ledger.outages, stored["ratings"]])
    assert {stored["events"][key]["format"] for key in ledger.events} == {"swiss", "round_robin", "groups"}


def test_a_short_run_does_some_of_everything(short_run):
    stored, ledger = short_run
    assert all(
        [ledger.studies, ledger.classes, ledger.reviews, ledger.imports, ledger.reminders_due, stored["notices"]]
    )


def test_a_full_disk_refuses_moves(short_run, pytestconfig):
    if not can_fill_disk(embedded=pytestconfig.getoption("parts") == "embedded"):
        pytest.skip("Filling a disk needs Linux, and for Postgres a user namespace.")
    _, ledger = short_run
    assert ledger.moves_refused_for_room


def test_a_seed_fixes_the_schedule_and_every_kind_comes():
    assert schedule(50, seed=1) == schedule(50, seed=1) != schedule(50, seed=2)
    kinds = kinds_for(embedded=False)
    assert {fault.kind for fault in schedule(len(kinds), seed=1)} == {kind.name for kind in kinds}


def test_the_tolerances_are_the_sites_own():
    assert timings.SHORTEST_OUTAGE.total_seconds() == checker.TOLERANCE_S
    assert timings.DOWN_AFTER.total_seconds() == checker.HANG_TOLERANCE_S


NOTICES = ("accepted", "made_author", "round_begun", "event_over", "turn")
PLANTED = {
    "moves_stored_once": {
        "a move is lost": lambda s: s.moves.pop(0),
        "a move is doubled": lambda s: s.moves.append(s.moves[0]),
        "two moves change places": Scene.swap_two_moves,
        "a move that nobody sent": lambda s: s.moves.append(s.moves[0] | {"turn_id": 9999}),
        "a game is lost": lambda s: s.stored["games"].pop(s.rated["id"]),
    },
    "games_replay": {
        "an illegal move": lambda s: s.moves[0].update(text="a1-a1"),
        "a move out of turn": lambda s: s.moves[1].update(side=s.moves[0]["side"]),
        "a gap in the numbers": lambda s: s.moves[-1].update(number=9999),
        "a wrong position": lambda s: s.moves[1].update(position=s.moves[0]["position"]),
        "a wrong state": lambda s: s.rated.update(state=s.rated["state"] + " "),
        "a wrong winner": lambda s: s.rated.update(winner="" if s.rated["winner"] else s.seat["side"]),
        "an ending without a cause": lambda s: s.playing.update(status="over", reason="aborted"),
    },
    "clients_agree": {
        "a client is behind": lambda s: s.notes.state.update(version=s.rated["version"] - 1),
        "a position was shown and undone": lambda s: s.notes.positions.update({1: s.rated["start_position"]}),
    },
    "clocks_spared": {"a clock runs through an outage": Scene.charge_an_outage},
    "rated_once": {
        "a game is counted twice": lambda s: s.add_one("ratings", "games"),
        "a rating drifts": lambda s: s.add_one("ratings", "rating"),
        "a result is tallied twice": lambda s: s.add_one("tallies", "win"),
        "a game is not rated": lambda s: s.seat.update(rating_change=None),
    },
    "rounds_paired_once": {
        "a Swiss round is paired twice": lambda s: s.pairings("swiss").append(s.pairings("swiss")[0]),
        "a pair meets twice": lambda s: s.pairings("round_robin").append(s.pairings("round_robin")[0]),
        "a Swiss round is lost": lambda s: s.lose_the_last("swiss", "round"),
        "a round of a round robin is lost": lambda s: s.lose_the_last("round_robin", "round"),
        "a final is lost": lambda s: s.lose_the_last("groups", "stage"),
        "a second game is lost": lambda s: s.pairings("groups")[0]["games"].pop(),
        "a game is opened twice": lambda s: s.playing.update(source="event"),
        "an event stands still": lambda s: s.stored["events"][s.ledger.events[0]].update(status="playing"),
    },
    "studies_changed_once": {
        "a study is lost": lambda s: s.stored["studies"].pop(s.study["id"]),
        "a change is carried out twice": lambda s: s.study.update(version=s.study["version"] + 1),
        "a change is never confirmed": lambda s: setattr(s.ledger.studies[s.study["id"]], "unconfirmed", 1),
        "an author is lost": lambda s: s.study["authors"].pop(),
        "a chapter is doubled": lambda s: s.study["chapters"].append(s.study["chapters"][0]),
        "a move of a study is lost": lambda s: s.tree.pop(),
        "a move of a study is doubled": lambda s: s.tree.append(s.tree[-1]),
        "a comment is lost": lambda s: s.commented.pop("comment"),
        "a comment is doubled": lambda s: s.commented.update(comment=f"{s.commented['comment']}\n" * 2),
    },
    "classes_paired_once": {
        "a class is lost": lambda s: s.stored["classes"].pop(s.school_class["id"]),
        "a pupil is lost": lambda s: s.school_class["pupils"].pop(),
        "a pupil is doubled": lambda s: s.school_class["pupils"].append(s.school_class["pupils"][0]),
        "a class is paired twice": lambda s: s.school_class.update(round=s.school_class["round"] + 1),
        "a class's pairing is lost": lambda s: s.school_class["pairings"].pop(),
        "a class's game is opened twice": lambda s: s.playing.update(source="class"),
        "a pupil's game stands still": lambda s: s.pupils_game.update(status="playing"),
        "a move is made in a pause": lambda s: s.class_notes.pauses[0][1].update({s.pupils_game["id"]: 9999}),
        "a class stays paused": lambda s: s.school_class.update(is_paused=True),
    },
    "notices_posted_once": {
        **{f"the notice {kind} is lost": lambda s, kind=kind: s.notices.remove(s.notice(kind)) for kind in NOTICES},
        **{f"the notice {kind} is doubled": lambda s, kind=kind: s.notices.append(s.notice(kind)) for kind in NOTICES},
        "a notice has no cause": lambda s: s.notices.append(s.notice("accepted") | {"game_id": "nonesuch"}),
    },
    "reminders_sent": {
        "a mail is lost": lambda s: s.lose_deliveries("mail"),
        "a push is lost": lambda s: s.lose_deliveries("push"),
        "a reminder is sent twice with no fault": Scene.repeat_deliveries_in_peace,
    },
    "reviews_whole": {
        "a review is lost": lambda s: s.stored["reviews"].pop(s.ledger.reviews[0]),
        "a review stops short": lambda s: s.review.update(done=s.review["done"] - 1),
        "a move is reviewed twice": lambda s: s.review["judged"].append(s.review["judged"][0]),
    },
    "imports_stored_once": {
        "an imported game is lost": lambda s: s.stored["imported"].popitem(),
        "a game is imported twice": lambda s: s.stored["imported"].update(copy=s.imported),
        "an imported move is lost": lambda s: s.imported["moves"].pop(),
    },
    "indexed_once": {
        "a game is not indexed": lambda s: s.stored["listings"].remove(s.listing),
        "a game is indexed twice": lambda s: s.stored["listings"].append(s.listing),
        "a position is indexed twice": lambda s: s.listing["occurrences"].append(s.listing["occurrences"][0]),
        "a total of the explorer is lost": lambda s: s.stored["index_tallies"].pop(),
    },
    "no_job_left": {
        "a job is given up": lambda s: s.leave_a_job("review", due_at=None),
        "a job is never claimed": lambda s: s.leave_a_job("import", due_at=0),
        "a job is claimed for ever": lambda s: s.leave_a_job("index", due_at=s.stored["read_at"] + 8, attempts=1),
        "a mail is overdue": lambda s: s.leave_a_job("mail", due_at=0),
    },
    "none_stuck": {
        "a game takes no move": lambda s: s.ledger.turn_ids_when_mended.update({s.playing["id"]: s.playing["turn_id"]}),
        "the computer is silent": Scene.leave_the_computer_to_move,
    },
    "no_errors": {
        "a traceback": lambda s: s.ledger.logs.append("Traceback (most recent call last):"),
        "a wrong answer": lambda s: s.ledger.surprises.append("games was answered by 500"),
    },
}


def test_every_check_has_a_planted_fault():
    assert PLANTED.keys() == {check.__name__ for check in checker.CHECKS}


@pytest.mark.parametrize(
    ("check", "plant"),
    [pytest.param(check, plant, id=name) for check, plants in PLANTED.items() for name, plant in plants.items()],
)
def test_the_checker_fails_on_a_planted_fault(short_run, check, plant):
    scene = Scene(short_run)
    before = set(getattr(checker, check)(scene.stored, scene.ledger))
    plant(scene)
    assert set(checker.broken_promises(scene.stored, scene.ledger).get(check, [])) - before
