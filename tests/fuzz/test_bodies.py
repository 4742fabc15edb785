"""Nearly valid bodies, in this process. Each request is rolled back, so that the next meets the same site."""

import json

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from games.puzzles.queries import daily_puzzle
from hnefatafl_site.api import api
from tests.fuzz import odd, valid
from tests.games.classes.school import School
from tests.games.play.match import Match, member, won
from tests.games.studies.shelf import Shelf
from tests.limits.asking import program

pytestmark = pytest.mark.django_db

SETUP = valid.QUESTIONS[0]
RECORD = "[variant:brandubh]\nd2-e2 d3-c3"


def study_actions(astrid):
    shelf = Shelf(astrid, text=RECORD)
    shelf.does("add_author", player=member("Cnut").name)
    game_id = won(astrid, member("Bjorn")).id
    place = {"chapter": shelf.chapter_id, "path": ["d2-e2"]}
    node = {"parent": 0, "move": "d3-e3", "comment": "Bold", "mark": "!", "shapes": ["green d1"]}
    return f"studies/{shelf.id}/actions", [
        {"type": "add_moves", "nodes": [node], "editor": "page", "action_id": "a", **place},
        {"type": "comment", "text": "Bold", "was": "Rash", **place},
        {"type": "mark", "mark": "!", "was": "", **place},
        {"type": "shape", "shape": "green d1 d2", "shown": True, **place},
        {"type": "place", "index": 0, **place},
        {"type": "cut", "version": 1, **place},
        {"type": "present", **place},
        {"type": "add_chapter", **SETUP, "name": "One", "moves": SETUP["moves"][0]},
        {"type": "add_chapter", "game": game_id},
        {"type": "add_chapter", "puzzle": daily_puzzle().pk},
        {"type": "add_chapter", "text": RECORD, "variant": "brandubh"},
        {"type": "change_chapter", "chapter": shelf.chapter_id, "name": "Two", "index": 0, "deleted": False},
        {"type": "change_study", "name": "Endings", "visibility": "public"},
        {"type": "add_author", "player": "Bjorn"},
        {"type": "remove_author", "player": "Cnut"},
    ]


def class_actions(astrid):
    school = School(2, astrid)
    pupil = school.pupils[0].pk
    return f"classes/{school.id}/actions", [
        *({"type": type, "variant": "brandubh", "clock": valid.CLOCK} for type in ("pair", "start_tournament")),
        {"type": "set_task", "kind": "lesson", "key": "tafl"},
        {"type": "set_task", "kind": "puzzles", "key": ""},
        {"type": "set_task", "kind": "study", "key": Shelf(astrid).id},
        {"type": "rename", "name": "6B"},
        {"type": "rename", "name": "Åse", "pupil": pupil},
        *({"type": type, "pupil": pupil} for type in ("remove", "hand_back", "sit_out", "bring_in")),
        {"type": "new_code"},
    ]


def conditional_moves(astrid):
    match = Match(member("Bjorn"), astrid, clock={"days": 3}).play("d2-e2", "d3-c3")
    line = {"type": "add", "turn_id": match.state["turn_id"], "moves": ["e2-d2", "c3-d3"], "replace": True}
    return f"games/{match.id}/conditional-moves", [line, {"type": "clear"}]


def about_a_puzzle(route, turns, **fields):
    def case(_astrid):
        puzzle = daily_puzzle()
        return f"puzzles/{puzzle.pk}/{route}", [{"moves": puzzle.lines[0].split()[:turns], **fields}]

    return case


BOT_TERMS = {"variants": ["tablut"], "rated": True, "house_rules": True, "shortest_s": 60, "longest_s": 600}
NARROWING = {"side": "attackers", "rating_from": 1, "rating_to": 3000, "year_from": 2000, "year_to": 2040}
BODIES = {
    "language": [{"language": "nb"}],
    "imports": [{"text": RECORD, "variant": "brandubh", "preview": True}],
    "holiday": [{"type": "begin", "days": 3}],
    "bots": [{"engine": "Raven 1", "terms": BOT_TERMS}],
    "house-variants": [{**SETUP, "name": "Hall", "rules": {"king_armed": False, "quiet_limit": 50}}],
    "explorer": [SETUP | NARROWING | {"source": "player", "player": "Astrid", "speed": "fast"}],
    "studies": [{"name": "Openings", "visibility": "link"}],
    "classes": [{"name": "5B"}],
    "push/unsubscribe": [{"endpoint": "unknown"}],
}
# Each sets the site up for Astrid, and gives the route with its ids and the bodies that it takes.
CASES = {
    **{route: lambda _astrid, route=route: (route, BODIES[route]) for route in BODIES},
    "studies/{study_id}/actions": study_actions,
    "classes/{class_id}/actions": class_actions,
    "classes/join": lambda astrid: ("classes/join", [{"code": School(0, astrid).row.code, "name": "Åse"}]),
    "games/{game_id}/conditional-moves": conditional_moves,
    "games/{game_id}/notes": lambda astrid: (
        f"games/{Match(astrid, member('Bjorn'), clock={'days': 3}).id}/notes",
        [{"text": "Mind the corner", "revision": 0}],
    ),
    "puzzles/{puzzle_id}/attempts": about_a_puzzle("attempts", 1, time_zone="Europe/Oslo"),
    "puzzles/{puzzle_id}/hint": about_a_puzzle("hint", 0),
    "puzzles/{puzzle_id}/solution": about_a_puzzle("solution", 0),
}
ON_A_SERVER = [  # test_api.py spoils these.
    *("position", "analysis", "games", "games/{game_id}/actions"),
    *("lobby/actions", "events", "events/{event_id}/actions"),
]
# A valid body needs the engine or a push service, so these get only what the schema suggests.
BY_SCHEMA_ONLY = ["games/{game_id}/coach", "push/subscriptions"]


def test_every_route_that_takes_a_body_is_listed():
    paths = api.get_openapi_schema()["paths"]
    taking = [path for path, methods in paths.items() if any("requestBody" in each for each in methods.values())]
    assert {path.removeprefix("/api/v1/") for path in taking} == {*CASES, *ON_A_SERVER, *BY_SCHEMA_ONLY}


def tried(client, route, body):
    with transaction.atomic():
        response = client.post(f"/api/v1/{route}", json.dumps(body), content_type="application/json")
        transaction.set_rollback(True)
    assert response.status_code < 500, body
    assert response.status_code == 200 or response.json().keys() >= {"code", "message"}, body
    return response


@pytest.mark.parametrize("case", CASES)
def test_a_nearly_valid_body_is_answered(settings, case):
    settings.RATE_LIMITS = False
    client = program(astrid := member("Astrid"))
    route, bodies = CASES[case](astrid)
    for body in bodies:
        response = tried(client, route, body)
        assert response.status_code == 200, (body, response.text)
        for spoilt in odd.each_spoilt(body):
            tried(client, route, spoilt)

    @odd.tries(15 + 5 * len(bodies))
    @given(st.sampled_from(bodies).flatmap(odd.spoilt))
    def answers(body):
        tried(client, route, body)

    answers()
