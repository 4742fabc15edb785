"""Codes, first names, and a pupil's place."""

import re

import pytest
from django.test import Client

from accounts.guests import create_guest
from accounts.members import close_account
from accounts.models import Player
from accounts.tokens import token_owner
from games.classes import codes, limits
from tests.boards import SHUFFLE
from tests.games.classes.school import NAMES, School, browser_of, joining
from tests.games.play.match import member
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db


def test_only_a_member_makes_a_class_and_it_needs_a_name():
    assert answer(post(program(create_guest()), "classes", {"name": "5B"})) == (403, "members_only")
    assert answer(post(program(School(1).pupils[0]), "classes", {"name": "5B"})) == (403, "members_only")
    for name in (" ", "x" * 61):
        assert answer(post(program(member(f"Ola{len(name)}")), "classes", {"name": name})) == (400, "bad_name")


def test_a_code_works_in_any_case_and_with_spaces_and_has_no_doubles():
    code = School(0).row.code
    for typed in (code.lower(), f" {code[:4]} {code[4:].lower()} ", "-".join(code), "\u00a0".join(code)):
        assert answer(joining(typed)) == 200
    assert not set(codes.ALPHABET) & set("0OQ1IL2Z5S6G8BUV")


def test_two_pupils_may_share_a_name_with_each_other_and_with_a_member():
    member("Emma", "a long saga")
    school = School(0)
    assert [school.join(name).name for name in ("Emma", "emma ", "Emma", "A\u030ase", "ÅSE")] == [
        *("Emma", "emma 2", "Emma 3", "Åse", "ÅSE 2")
    ]
    assert School(0, member("Other")).join("Emma").name == "Emma"
    assert Client().post("/account/login/", {"login": "emma", "password": "a long saga"}).status_code == 302
    assert Client().post("/account/signup/", {"username": "Åse", "password1": "a long saga"}).status_code == 302


@pytest.mark.parametrize("name", ["Anne-Marie", "Ó Súilleabháin", "D’Arcy", "Ola N.", "Олена", "محمد", "李明"])
def test_a_first_name_may_be_in_any_script(name):
    assert School(0).join(name).name == name


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "<b>Ola</b>", "=1+1", "Ola\u202e", "🐺", "7"])
def test_what_is_no_first_name_is_refused(name):
    assert answer(joining(School(0).row.code, name)) == (400, "bad_name")


def test_a_class_with_its_typing_errors_meets_no_limit_but_a_guesser_does():
    code = School(0).row.code
    for name in NAMES:
        assert {answer(joining(code[:-1] + "O", name)) for _ in range(5)} == {(404, "unknown_code")}
        assert answer(joining(code, name)) == 200
    guesses = [answer(joining("AAAAAAAA")) for _ in range(130)]
    assert guesses.count((404, "unknown_code")) == 300 - 5 * 35
    assert answer(joining(code)) == (429, "rate_limited")
    assert answer(joining(code, address="192.0.2.9")) == 200


def test_a_closed_door_a_changed_code_and_a_closed_account_let_nobody_in():
    school = School(1)
    school.act("close_door")
    assert answer(joining(code := school.row.code)) == (403, "door_closed")
    assert school.read(school.pupils[0])["name"] == "Fifth form"
    school.act("open_door")
    changed = school.act("new_code")["code"]
    assert (answer(joining(code)), answer(joining(changed))) == ((404, "unknown_code"), 200)
    close_account(school.teacher)
    assert answer(joining(changed)) == (404, "unknown_code")


def test_a_class_and_a_teacher_have_their_limits(monkeypatch):
    for name, most in {"MOST_PUPILS": 2, "MOST_PLACES": 3, "MOST_CLASSES": 1}.items():
        monkeypatch.setattr(limits, name, most)
    school = School(2)
    assert answer(joining(school.row.code)) == (409, "class_full")
    for pupil in school.pupils:
        school.act("remove", pupil=pupil.pk)
    assert [answer(joining(school.row.code)) for _ in range(2)] == [200, (409, "class_full")]
    assert answer(post(program(school.teacher), "classes", {"name": "6B"})) == (409, "too_many_classes")


def test_a_place_is_handed_back_once_and_the_old_tablet_loses_it(time):
    school = School(2)
    pupil = school.pupils[0]
    old_program, old_browser = program(pupil), browser_of(pupil)
    school.act("close_door")
    code = school.act("hand_back", pupil=pupil.pk)["pupils"][0]["return_code"]
    assert code not in str(school.read(school.pupils[1]))
    assert old_browser.get("/class").status_code == 200

    assert token_owner(joining(code.lower(), "").json()["token"]) == pupil
    assert old_program.get(f"/api/v1/classes/{school.id}").status_code == 404
    assert old_browser.get("/class").url == "/join"
    assert answer(joining(code)) == (404, "unknown_code")
    late = school.act("hand_back", pupil=pupil.pk)["pupils"][0]["return_code"]
    time.passes(minutes=61)
    assert answer(joining(late)) == (404, "unknown_code")


def test_a_new_name_shows_in_a_running_game_and_a_removed_pupil_has_none():
    school = School(2)
    school.act("pair", variant="brandubh")
    [match], pupil = school.running, school.pupils[0]
    match.play(*SHUFFLE[:2])
    version, old = match.state["version"], program(pupil)
    school.act("rename", pupil=pupil.pk, name=school.pupils[1].name)
    assert f"{school.pupils[1].name} 2" in [each["name"] for each in match.state["players"].values()]
    assert match.state["version"] > version

    assert len(school.act("remove", pupil=pupil.pk)["pupils"]) == 1
    assert match.outcome
    assert re.fullmatch(r"Deleted-\d+", Player.objects.get(pk=pupil.pk).name)
    assert old.get(f"/api/v1/games/{match.id}").status_code == 404


def test_a_teacher_cannot_reach_another_class_s_pupil():
    school, other = School(1), School(0, member("Other"))
    for type in ("remove", "hand_back"):
        assert answer(other.asking(type, pupil=school.pupils[0].pk)) == (404, "unknown_pupil")


def test_joining_takes_a_browser_over_and_keeps_what_was_typed_if_refused():
    school, browser = School(0), browser_of(member("Astrid"))
    refused = browser.post("/join", {"code": "nonsense", "name": "Þór"})
    assert (refused.status_code, 'value="Þór"' in refused.text) == (400, True)
    assert "Hello, Þór!" in browser.post("/join", {"code": school.row.code, "name": "Þór"}, follow=True).text
    assert browser.get("/account").status_code == 404
    assert "Hello, Þór!" in browser.post("/join", {"code": school.row.code, "name": "þór"}, follow=True).text
    assert browser.post("/class/leave").url == browser.get("/class").url == "/join"


def test_a_private_site_needs_its_own_code_too(settings):
    school = School(0)
    settings.ACCESS_CODE = "raven"
    assert answer(joining(school.row.code)) == (403, "access_code")
    browser = Client()
    link = browser_of(school.teacher).get(f"/classes/{school.id}").context["door"].link.url
    assert browser.get(link, follow=True).context["form"]["code"].value() == school.row.code
    assert browser.post("/join", {"code": school.row.code, "name": "Ola"}, follow=True).status_code == 200
