"""Odd values in the pages' forms, query strings and paths. The client raises whatever a view does."""

from urllib.parse import quote, quote_plus

import pytest
from django.test import Client

from games.explorer.search import Filters
from tests.fuzz import odd
from tests.games.classes.school import School
from tests.games.events.meeting import Meeting, named
from tests.games.play.match import Match, member, won
from tests.games.studies.shelf import Shelf

pytestmark = pytest.mark.django_db

TERMS = {"variant": "tablut", "side": "attackers", "clock": "10+5", "rated": ""}
OTHER_CLOCK = ("initial_s_0", "initial_s_1", "period_s_0", "periods")
EVENT = {"name": "Cup", "format": "swiss", "legs": "2", "access": "open"}
SIGN_IN = {"password": "a long saga", "next": "/"}
FORMS = {
    "/games": TERMS | {"opponent": "computer", "level": "master"},
    "/editor/play": TERMS | {"opponent": "local", "rules": "{}", "position": "", "turn": "defenders"},
    "/import": {"text": "d1-d3", "variant": "fetlar"},
    "/house-variants/new?turn=defenders": {"name": "Hall"},
    "/studies": {"name": "Openings", "visibility": "link"},
    "/studies/keep": {"variant": "tablut", "moves": "d1-c1", "rules": "{}", "study": "", "game": "", "puzzle": ""},
    "/classes": {"name": "5B"},
    "/join": {"code": "ACDE FHJK", "name": "Åse"},
    "/language": {"language": "nb"},
    "/challenge": TERMS | {"name": "Bjorn"},
    "/lobby/seek": {"variants": "tablut", "clocks": "3d", "rated": "no"},
    "/lobby/quick": {"variant": "tablut", "clock": "3d"},
    "/games?": TERMS
    | {"opponent": "friend", "clock": "other"}
    | dict.fromkeys(OTHER_CLOCK, "60")
    | {"kind": "periods"},
    "/events/new": TERMS | EVENT | {"rounds": "3", "umpires": "Bjorn", "description": "Hello"},
    "/events/new?": TERMS | EVENT | {"starts_at": "2031-01-01T12:00", "time_zone": "UTC"},
    "/account/holiday": {"days": "3"},
    "/lobby/answer": {"accept": "1"},
    "/lobby/answer?": {"cancel": "1"},
    "/players/Bjorn/report": {"text": "Rude"},
    "/account/tokens": {"label": "Bot", "revoke": ""},
    "/account/delete": {"password": "wrong"},
    "/account/login/": {"login": "Bjorn"} | SIGN_IN,
    "/account/signup/": {"username": "Cnut", "password1": "a long saga", "next": "/"},
    "/account/password/change/": {"oldpassword": "wrong", "password1": "a", "password2": "a"},
}
QUERIES = {
    "/players/Bjorn": ["variant", "side", "result", "opponent", "cursor"],
    "/api/v1/players/Bjorn/games": ["variant", "opponent", "cursor"],
    "/events": ["cursor"],
    "/watch": ["kind", "variant", "cursor"],
    "/api/v1/watch": ["kind", "cursor"],
    "/app/manifest.json": ["v"],
    "/events/new": ["preset", "house_variant"],
    "/leaderboards": ["variant"],
    "/ladder": ["variant"],
    "/puzzles/next": ["variant", "theme", "after", "chapter"],
    "/puzzles/sheet": ["theme", "sheet"],
    "/api/v1/puzzles": ["wins_in", "cursor"],
    "/challenge": ["name"],
    "/editor": ["variant", "rules", "position", "turn"],
    "/analysis": ["variant", "rules", "position", "turn", "moves", "at", "variant=tabula&moves"],
    "/picture.svg": ["variant", "rules", "position", "turn", "variant=halatafl&position"],
    "/import": ["page"],
    "/search": [*Filters.model_fields, "variant=tablut&position", "variant=tablut&position=/9/&rules"],
    "/players/Bjorn/insights": ["variant"],
    "/studies": ["page"],
    "/api/v1/studies": ["page", "mine"],
    "/join": ["class"],
    "/language": ["next"],
    "/bots": ["variant"],
    "/house-variants": ["page", "own"],
    "/house-variants/new": ["variant", "rules", "position", "turn"],
    "/api/v1/house-variants": ["page", "owner"],
    "/api/v1/players/Bjorn/export": ["format", "variant"],
    "/learn/judge": ["step", "step=move&move"],
    "/account/adopt": ["next"],
    "/account/login/": ["next"],
    "/account/signup/": ["next", "email"],
    "/admin/login/": ["next"],
}
PATHS = [
    *["/games/{}", "/games/{}/join", "/games/{}/cancel", "/players/{}", "/players/{}/block", "/players/{}/report"],
    *["/rules/{}", "/guest/link/{}", "/guest/link/1.{}", "/reminders/stop/{}", "/account/confirm-email/{}/"],
    *["/games/{}/analysis", "/games/{}/review", "/games/{}/delete", "/imports/{}", "/imports/{}/delete"],
    *["/studies/{}", "/studies/{0}/{0}", "/studies/{}/manage", "/studies/{}/change", "/players/{}/insights"],
    *["/imports/{}/confirm", "/house-variants/{}", "/house-variants/{}/delete"],
    *["/events/{}", "/events/{}/manage", "/events/{0}/games/{0}", "/players/{}/events", "/games/{}/plan"],
    *["/puzzles/{}", "/learn/{}", "/ladder/portraits/{}.svg", "/players/{}/follow"],
    *["/games/{}/preview.png", "/puzzles/{}/preview.png", "/app/offline/rules/{}", "/app/variants/{}.svg"],
    *["/classes/{}", "/classes/{}/act", "/classes/{}/delete", "/classes/{0}/pupils/{0}", "/paper/{}/board"],
    *["/static/{}", "/api/v1/games/{}", "/api/v1/players/{}", "/api/v1/leaderboards/{}"],
]
ODD = [text.encode(errors="surrogatepass") for text in [*odd.TEXTS, "9" * 5000]]


@pytest.fixture
def astrid(settings):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    won(player := member("Astrid"), member("Bjorn", "a long saga"))
    return player


def browser(player):
    client = Client()
    client.force_login(player)
    return client


def submit(client, path, fields):
    body = "&".join(f"{name}={quote_plus(value)}" for name, value in fields.items())
    return client.post(path, body, content_type="application/x-www-form-urlencoded")


@pytest.mark.parametrize("path", FORMS)
def test_a_form_survives_any_value_in_any_field(astrid, path):
    client = browser(astrid)
    for index, name in enumerate(FORMS[path]):
        # A quick run deals the values out among the fields.
        for value in ODD if odd.EFFORT > 1 else ODD[index :: len(FORMS[path])]:
            if path in ("/account/login/", "/account/signup/"):
                client.cookies.clear()
            assert submit(client, path, FORMS[path] | {name: value}).status_code < 500, (name, value)


@pytest.mark.parametrize("path", QUERIES)
def test_a_page_survives_any_query(astrid, path):
    client = browser(astrid)
    for name in QUERIES[path]:
        for value in ODD:
            assert client.get(f"{path}?{name}={quote_plus(value)}").status_code < 500, (name, value)


@pytest.mark.parametrize("path", PATHS)
def test_a_page_survives_any_path(astrid, path):
    client = browser(astrid)
    for value in ODD:
        for send in (client.get, client.post):
            assert send(path.format(quote(value, safe=""))).status_code < 500, value


def test_a_report_survives_any_game(astrid):
    client = browser(astrid)
    for value in [*ODD, Match().id]:
        assert submit(client, f"/players/Bjorn/report?game={quote_plus(value)}", {"text": "Rude"}).status_code == 302


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("?key={value}&page={value}&round={value}", {"type": "announce", "text": "Hello", "game": ""}),
        ("/manage", {"type": "remove", "player": "Nobody", "reason": ""}),
        ("/manage", {"type": "retract", "line": "1"}),
        ("/manage", {"type": "edit", "name": "Cup", "description": ""}),
        ("/games/{game}", {"type": "give_time", "player": "Bjorn", "seconds_0": "1", "seconds_1": "60"}),
        ("/games/{game}", {"result": "annul"}),
    ],
)
def test_an_events_forms_survive_any_value(astrid, page, fields):
    meeting, client = Meeting(2), browser(named("Olga"))
    game = meeting.running[0].id
    for index, name in enumerate(fields):
        for value in ODD if odd.EFFORT > 1 else ODD[index :: len(fields)]:
            path = f"/events/{meeting.id}{page.format(game=game, value=quote_plus(value))}"
            assert submit(client, path, fields | {name: value}).status_code < 500, (name, value)


@pytest.mark.parametrize(
    "form",
    [
        {"type": "add_chapter", "name": "One", "variant": "tablut"},
        {"type": "change_chapter", "name": "One", "index": "0", "deleted": "false"},
        {"type": "change_study", "name": "One", "visibility": "link"},
        {"type": "add_author", "player": "Bjorn"},
        {"type": "remove_author", "player": "Bjorn"},
    ],
    ids=lambda form: form["type"],
)
def test_a_study_survives_any_value_in_any_field(astrid, form):
    client, shelf = browser(astrid), Shelf(astrid)
    fields = form | {"chapter": shelf.chapter_id}
    for index, name in enumerate(fields):
        for value in ODD if odd.EFFORT > 1 else ODD[index :: len(fields)]:
            assert submit(client, f"/studies/{shelf.id}/change", fields | {name: value}).status_code < 500, value


@pytest.mark.parametrize(
    "form",
    [
        {"type": "pair", "variant": "brandubh", "clock": "5+5"},
        {"type": "set_task", "task": "lesson:tafl"},
        {"type": "rename", "name": "Åse", "pupil": None},
    ],
    ids=lambda form: form["type"],
)
def test_a_class_survives_any_value_in_any_field(astrid, form):
    client, school = browser(astrid), School(2, astrid)
    fields = {name: value or str(school.pupils[0].pk) for name, value in form.items()}
    for index, name in enumerate(fields):
        for value in ODD if odd.EFFORT > 1 else ODD[index :: len(fields)]:
            assert submit(client, f"/classes/{school.id}/act", fields | {name: value}).status_code < 500, value


def test_joining_survives_any_name(astrid):
    code = School(0, astrid).row.code
    for value in ODD:
        assert submit(Client(), "/join", {"code": code, "name": value}).status_code < 500, value
