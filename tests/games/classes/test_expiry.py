"""A class ends with all that it holds."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts import members, personal_data
from games.classes import expiry
from games.classes.models import SchoolClass
from games.explorer.indexing import index_all
from games.notices.outbox import standing_for
from games.puzzles import shipped
from tests.boards import SHUFFLE
from tests.games.classes.school import School, browser_of
from tests.games.play.match import Match, member
from tests.games.studies.shelf import Shelf
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db


def busy_school():
    school = School(5)
    school.act("start_tournament", variant="brandubh")
    kept = next(match for match in school.running if not match.table.has_computer)
    school.play_out()
    school.act("pair")
    pupil = school.pupils[0]
    Match(pupil, opponent="local").play(*SHUFFLE[:2])
    Match(pupil, joined=False)
    post(program(pupil), f"puzzles/{next(iter(shipped.read()))}/solution")
    post(program(kept.player("attackers")), f"games/{kept.id}/review")
    study = Shelf(school.teacher)
    assert (
        answer(post(program(school.teacher), f"studies/{study.id}/actions", {"type": "add_chapter", "game": kept.id}))
        == 200
    )
    index_all()
    return school


def left_of(school):
    """The tables that hold a pupil's name, the class's, or any game."""
    names = [*(pupil.name for pupil in school.pupils), "Fifth form", school.id]
    tables = {model._meta.label: str(list(model._base_manager.values())) for model in apps.get_models()}
    return {label for label, rows in tables.items() if any(name in rows for name in names)} | {
        label for label in ("play.Game", "play.Move", "explorer.Listing", "puzzles.Solver") if tables[label] != "[]"
    }


def clear():
    return expiry.warn_teachers(10), expiry.delete_expired(10)


def notices(school):
    return [notice["text"] for notice in standing_for([school.teacher.pk])[school.teacher.pk]]


def test_a_class_expires_at_its_stated_time_after_a_notice(time):
    school = busy_school()
    assert school.read()["expires_at"] == "2030-04-01T00:00:00+00:00"
    time.passes(days=82)
    assert clear() == (0, 0)
    time.passes(hours=22)
    assert [clear(), clear()] == [(1, 0), (0, 0)]
    assert notices(school) == ["Your class Fifth form will be deleted on April 1, 2030."]
    time.passes(days=7, hours=1)
    assert clear() == (0, 0)
    assert left_of(school) > {"accounts.Player", "play.Move", "explorer.Listing", "puzzles.Solver"}
    time.passes(hours=1)
    assert clear() == (0, 1)
    assert left_of(school) == set()


def test_after_an_outage_the_teacher_still_gets_a_week(time):
    school = School(1)
    time.passes(days=200)
    assert clear() == (1, 0)
    assert school.row.expires_at == timezone.now() + timedelta(days=7)


def test_keeping_a_class_takes_the_notice_back(time):
    school = School(1)
    time.passes(days=85)
    clear()
    school.act("keep")
    assert notices(school) == []
    time.passes(days=80)
    assert clear() == (0, 0)


@pytest.mark.parametrize("way", ["api", "page", "account", "cut short"])
def test_every_way_of_deleting_leaves_nothing(way):
    school = busy_school()
    pupil = browser_of(school.pupils[0])
    if way == "api":
        assert answer(post(program(school.pupils[0]), f"classes/{school.id}/delete")) == (403, "not_teacher")
        assert answer(post(program(school.teacher), f"classes/{school.id}/delete")) == 200
    elif way == "page":
        browser_of(school.teacher).post(f"/classes/{school.id}/delete")
    elif way == "account":
        members.delete_account(school.teacher)
    else:
        SchoolClass.objects.update(is_deleted=True)
        clear()
    assert left_of(school) == set()
    assert pupil.get("/class").url == "/join"


def test_deleting_one_class_leaves_another_whole():
    school, other = School(3), School(3, member("Other"))
    for each in (school, other):
        each.act("pair", variant="brandubh")
    before = other.read()
    expiry.delete(school.row)
    assert other.read() == before


def test_a_teacher_s_download_has_their_classes():
    school = School(2)
    school.act("pair", variant="brandubh")
    [held] = personal_data.download(school.teacher)["classes"]
    assert (held["name"], len(held["pupils"]), len(held["games"])) == ("Fifth form", 2, 1)
