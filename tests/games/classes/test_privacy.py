"""Walks every route and socket as a stranger, as another class's teacher and as a pupil."""

import json
import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from accounts.refusal import Refusal
from games.explorer.indexing import index_all
from games.play.models import Seat
from games.puzzles.models import Puzzle
from tests.boards import SHUFFLE
from tests.games.classes.routes import OPEN_TO_PUPILS, SHUT_TO_PUPILS, SOCKETS
from tests.games.classes.school import School, browser_of
from tests.games.events.meeting import Meeting
from tests.games.play.match import Match, member, won
from tests.games.play.test_visibility import PARAMETERS, ROUTES, client_of
from tests.games.studies.shelf import Shelf
from tests.limits.asking import answer, post, program
from tests.rig.program import Line, Program

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")

QUERIES = {"/search": "?variant=brandubh", "/watch": "?kind=alone", "/api/v1/watch": "?kind=alone"}
STAYING = [each for each in ROUTES if each[1] not in ("/class/leave", "/account/logout/", "/guest/new")]
BODY = {"type": "pair", "variant": "brandubh", "moves": [], "opponent": "Astrid", "name": "x", "code": "x"}


class World:
    """A class and the site around it, each with a running game, a finished one and one against the computer."""

    def __init__(self):
        self.school = school = School(5)
        school.act("pair", variant="brandubh")
        self.finished = next(match for match in school.running if not match.table.has_computer)
        school.play_out()
        school.act("pair")
        self.running = next(match for match in school.running if not match.table.has_computer).play(*SHUFFLE[:2])
        self.invitation = Match(school.pupils[0], joined=False)
        self.secrets = [*(pupil.name for pupil in school.pupils), "Fifth form", school.row.code]
        self.game_ids = [game["id"] for game in school.read()["games"]]

        astrid, bjorn = member("Astrid"), member("Bjorn")
        self.public = [won(astrid, bjorn, rated=True), Match(astrid, bjorn), Match(astrid, joined=False)]
        self.outside = {"study_id": Shelf(astrid, visibility="public").id, "event_id": Meeting(2).id}
        Seat.objects.update(seen_at=timezone.now())
        index_all()

    def answers(self, player, routes, **values):
        """By method and route: the status, and the text without what the request itself named."""
        values, found = PARAMETERS | self.outside | values, {}
        client = client_of(player)
        for method, route in routes:
            path = route.format(**values) + QUERIES.get(route, "")
            response = client.generic(method.upper(), path, json.dumps(BODY), "application/json")
            text = b"".join(response).decode(errors="replace") + response.get("Location", "")
            text = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), unescape(text))
            for value in values.values():
                text = text.replace(value, "") if str(value) in path and not isinstance(value, int) else text
            found[method, route] = response.status_code, text
        return found


def lasting(school):
    """Who is here changes by itself."""
    seen = school.read()
    return seen | {"revision": None, "pupils": [each | {"here": None} for each in seen["pupils"]]}


def having(*parameters):
    return [(method, route) for method, route in ROUTES if any(f"{{{each}}}" in route for each in parameters)]


def naming(answers, secrets):
    return {route for (_method, route), (_status, text) in answers.items() if any(each in text for each in secrets)}


def test_the_table_has_every_route_and_socket():
    from hnefatafl_site.asgi import _sockets

    assert sorted([*OPEN_TO_PUPILS, *SHUT_TO_PUPILS]) == sorted({route for _method, route in ROUTES})
    assert list(SOCKETS) == [re.sub(r"<str:(\w+)>", r"{\1}", str(each.pattern))[6:] for each in _sockets[:-1]]


@pytest.mark.django_db(transaction=True)  # An export is read in other threads.
@pytest.mark.parametrize("who", ["stranger", "member", "other teacher", "other pupil"])
def test_nothing_of_a_class_shows_outside_it(who):
    world, other = World(), School(0, member("Other"), "Sixth form")
    school = world.school
    player = {
        "stranger": None,
        "member": member("Loki"),
        "other teacher": other.teacher,
        "other pupil": other.join("Ola"),
    }[who]
    own = {"class_id": school.id, "pupil_id": school.pupils[0].pk, "game_id": world.running.id, "name": "Apprentice"}
    made_up = own | {"class_id": "nonesuch", "game_id": "nonesuch", "name": "Nobody"}
    before, secrets = lasting(school), [*world.secrets, *world.game_ids, school.id]

    assert naming(world.answers(player, STAYING, **own), secrets) == set()
    for named, values in [
        (having("class_id"), own),
        (having("game_id"), own | {"game_id": world.finished.id}),
        (having("game_id"), own | {"game_id": world.invitation.id}),
        (having("name"), own | {"name": school.pupils[0].name}),
    ]:
        real, unreal = world.answers(player, named, **values), world.answers(player, named, **made_up)
        assert naming(real, secrets) == set()
        assert {key: status for key, (status, _) in real.items()} == {
            key: status for key, (status, _) in unreal.items()
        }
    assert lasting(school) == before


@pytest.mark.django_db(transaction=True)
def test_the_walk_would_see_a_leak():
    world = World()
    reads = [each for each in ROUTES if each[0] == "get"]
    seen = world.answers(world.school.teacher, reads, class_id=world.school.id, game_id=world.running.id)
    assert naming(seen, world.secrets) > {"/search", "/api/v1/games/{game_id}/export", "/classes/{class_id}/wall"}


@pytest.mark.django_db(transaction=True)
def test_a_pupil_meets_nobody_outside_the_class():
    world = World()
    school, pupil = world.school, world.running.player("attackers")
    routes = sorted(ROUTES, key=lambda each: each[1] == "/class/leave")
    found = world.answers(pupil, routes, class_id=school.id, game_id=world.running.id, name="Apprentice")
    shut = {route for (_method, route), (status, text) in found.items() if status == 404 and "of your class" in text}
    assert shut == {*SHUT_TO_PUPILS, *(route for route in OPEN_TO_PUPILS if "{study_id}" in route)}
    assert naming(found, ["Astrid", "Bjorn", "Olga", school.row.code]) == set()
    for match in world.public:
        assert {status for status, _ in world.answers(pupil, having("game_id"), game_id=match.id).values()} == {404}
    with_any_token = browser_of(pupil, headers={"Authorization": "Bearer x"})
    assert with_any_token.post(f"/games/{world.public[2].id}/join").status_code == 404


@pytest.mark.django_db
def test_a_pupil_s_own_games_are_the_class_s_and_have_no_chat():
    school = School(2)
    first, second = school.pupils
    for terms in ({"opponent": "Teacher"}, {"opponent": "Nobody"}, {"rated": True}, {"legs": 2}):
        assert post(program(first), "games", {"variant": "brandubh", "opponent": "friend"} | terms).status_code == 403
    assert answer(post(program(member("Loki")), "games", {"variant": "brandubh", "opponent": first.name}))[0] == 400
    school.act("pair", variant="brandubh")
    for match in (Match(first, second), school.running[0]):
        match.play(*SHUFFLE[:2]).act("defenders", "resign")
        match.act("attackers", "offer", kind="rematch")
        match.act("defenders", "accept", kind="rematch")
        for each in (match, Match.of(match.state["rematch"])):
            assert each.state["policy"]["watchers"] == f"class:{school.id}"
            with pytest.raises(Refusal, match="This game has no chat"):
                each.act("attackers", "chat", text="Hello")


@pytest.mark.django_db
def test_no_link_or_form_on_a_pupil_s_pages_leads_out_of_the_class():
    world = World()
    world.school.act("set_task", kind="study", key=Shelf(world.school.teacher).id)
    browser = browser_of(world.finished.player("attackers"))
    puzzle = browser.get("/puzzles/next").url
    Puzzle.objects.update(game=world.public[0].id)
    paths, seen = ["/class", puzzle, f"/games/{world.finished.id}/analysis"], set()
    for path in paths:
        response = browser.get(path, follow=True)
        assert response.status_code in (200, 405), path
        if response.status_code == 200 and not response.streaming and "html" in response["Content-Type"]:
            for link in re.findall(r'(?:href|action)="(/(?!static/|app/)[^"]*)"', response.text):
                if (kind := re.sub(r"(rules|learn)/.*", r"\1/", urlsplit(link).path)) not in seen:
                    seen.add(kind)
                    paths.append(unescape(link))
    assert {"/settings", "/editor", "/rules/", "/language"} < seen


@pytest.mark.usefixtures("any_database")
def test_every_socket(server):
    teacher, other = (Program.member(server, name) for name in ("Sockettutor", "Socketrival"))
    made, elsewhere = teacher.post("classes", name="5B"), other.post("classes", name="6B")
    pupil, _classmate, outsider = (
        Program(server, teacher.post("classes/join", code=each["code"], name="Þórdís")["token"])
        for each in (made, made, elsewhere)
    )
    [game] = teacher.post(f"classes/{made['id']}/actions", type="pair", variant="brandubh")["games"]
    event = other.post("events", name="Cup", variant="brandubh", format="swiss", rounds=3, clock=None)
    public = {"game_id": other.create(), "study_id": other.post("studies", name="Open", visibility="public")["id"]}
    public |= {"event_id": event["id"], "class_id": elsewhere["id"]}
    own = public | {
        "game_id": game["id"],
        "class_id": made["id"],
        "study_id": teacher.post("studies", name="Set")["id"],
    }
    teacher.post(f"classes/{made['id']}/actions", type="set_task", kind="study", key=own["study_id"])

    def admitting(visitor, values):
        headers, admitted = visitor and {"Authorization": f"Bearer {visitor.token}"}, set()
        for route in SOCKETS:
            with Line(server.url, route.format(**values), headers) as line:
                admitted |= set() if line.next()["type"] == "refused" else {route}
        return admitted

    assert admitting(pupil, own) == {route for route, is_open in SOCKETS.items() if is_open}
    assert admitting(pupil, public) == admitting(outsider, own) == set()
    assert admitting(None, own) == admitting(other, own) == {"lobby", "events/{event_id}"}
    with pupil.watch(game["id"]) as line:
        line.until("state")
        assert "Þórdís" not in str(other.get("lobby"))
