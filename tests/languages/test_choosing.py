"""Which language a visitor gets, on pages, routes and sockets, and in what reaches them later."""

import pytest
from django.test import Client

from accounts.models import Player
from tests.games.classes.school import School, browser_of
from tests.games.play.match import member
from tests.languages.catalogues import LANGUAGES, translation_of
from tests.limits.asking import answer, post, program
from tests.rig.program import Line, Program
from tests.rig.waiting import until

NOT_YOUR_TURN = "It is not your turn."


def language_of(client, asked=None, path="/rules"):
    return client.get(path, headers={"Accept-Language": asked} if asked else {})["Content-Language"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "given"),
    [
        *((language, language) for language in LANGUAGES),
        *(("nb-NO,nb;q=0.9,en;q=0.5", "nb"), ("no", "nb"), ("nn-NO,en;q=0.5", "nb"), ("en-NO,no;q=0.5", "en")),
        *(("de-CH", "de"), ("fr,sv;q=0.8", "sv"), ("fr", "en"), (";;;", "en"), (None, "en")),
    ],
)
def test_the_browser_s_wish_is_followed(asked, given):
    assert language_of(Client(), asked) == language_of(Client(), asked, "/api/v1/variants") == given


@pytest.mark.django_db
def test_a_choice_overrides_it_on_every_device_until_it_is_taken_back():
    astrid = member("Astrid")
    first, second = browser_of(astrid), browser_of(astrid)
    assert first.post("/language?next=/story", {"language": "is"}).url == "/story"
    assert language_of(second, "de") == language_of(program(astrid), "de", "/api/v1/variants") == "is"
    assert language_of(second, "de", "/app/offline") == "is"
    assert first.post("/language?next=//elsewhere.example", {"language": ""}).url == "/"
    assert language_of(first, "de") == language_of(browser_of(astrid), "de") == "de"
    assert answer(post(program(astrid), "language", {"language": "xx"})) == (400, "bad_language")
    assert post(program(astrid), "language", {"language": "sv"}).json() == {"language": "sv"}
    assert language_of(first, "de") == "sv"


@pytest.mark.django_db
def test_a_visitor_needs_no_account_to_choose():
    browser = Client()
    browser.post("/language", {"language": "da"})
    assert (language_of(browser, "de"), Player.objects.filter(kind="guest").count()) == ("da", 0)


@pytest.mark.django_db
def test_mail_follows_the_browser_that_was_last_used_and_pupils_their_teacher_s_choice():
    teacher = member("Teacher")
    language_of(browser_of(teacher), "sv")
    language_of(program(teacher), None, "/api/v1/variants")
    assert Player.objects.get(pk=teacher.pk).mail_language == "sv"
    post(program(teacher), "language", {"language": "nb"})
    assert language_of(browser_of(School(1, teacher).pupils[0]), "en") == "nb"


@pytest.mark.usefixtures("any_database")
def test_sockets_and_imports_each_speak_their_own_language(server):
    first, second = Program(server), Program(server)
    second.join(game_id := first.create(side="defenders"))

    def line(route, language):
        return Line(server.url, route, {"Authorization": f"Bearer {first.token}", "Accept-Language": language})

    with line("lobby", "de") as german, line("lobby", "en") as english:
        said = [each.until("lobby")["notices"][0]["text"] for each in (german, english)]
        text = "%(name)s has accepted. Your game has begun."
        assert said == [each % {"name": second.name} for each in (translation_of(text, "de"), text)]
    with line(f"games/{game_id}", "is") as icelandic, line(f"games/{game_id}", "da") as danish:
        for language, each in {"is": icelandic, "da": danish}.items():
            each.send("move", move="d3-c3", turn_id=each.until("state")["turn_id"])
            refusal = each.until("refused")
            assert (refusal["code"], refusal["message"]) == ("not_your_turn", translation_of(NOT_YOUR_TURN, language))

    first.post("language", language="sv")
    route = f"imports/{first.post('imports', text='[variant:brandubh][switches:x] 1. d2-e2')['id']}"
    [problem] = until(lambda: first.get(route)["problems"])
    assert problem["message"] == translation_of("The switches must be a JSON object.", "sv")
