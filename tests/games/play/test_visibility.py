"""A game that somebody may not see does not exist for them, on any route or in any list."""

import json
import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.tokens import issue_token
from games.play.models import Game, Seat
from games.play.policy import ANYONE, PLAYERS, Policy
from games.play.signals import groups_asked
from games.play.visibility import may_see, visible_to
from games.puzzles import shipped
from hnefatafl_site.api import api
from tests.boards import SHUFFLE
from tests.games.play.match import Match, member
from tests.rig.program import Line, Program
from tests.rig.waiting import PATIENCE_S

pytestmark = pytest.mark.django_db

BODIES = [{"type": "ping"}, {"type": "resign"}, {"type": "clear", "text": "", "revision": 0}]
# A value for every parameter that a route has in its path. A route with a new one fails until it is added.
PARAMETERS = {
    "puzzle_id": next(iter(shipped.read())),
    "name": "Astrid",
    "opponent": "Bjorn",
    "variant": "brandubh",
    "key": "brandubh",
    "house_id": "a" * 10,
    "import_id": "a" * 12,
    "study_id": "a" * 12,
    "chapter_id": "a" * 12,
    "event_id": "a" * 8,
    "leg_game": "a" * 8,
    "class_id": "a" * 8,
    "pupil_id": 1,
}


def page_routes(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        if not route.startswith(("/admin/", "/api/")) and "^" not in route:
            yield from page_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


ROUTES = [(method, route) for route in page_routes() for method in ("get", "post")] + [
    (method, route) for route, methods in api.get_openapi_schema()["paths"].items() for method in methods
]
GAME_ROUTES = [(method, route) for method, route in ROUTES if "{game_id}" in route]
OTHER_READS = [route for method, route in ROUTES if method == "get" and "{game_id}" not in route]


@pytest.fixture
def pupil():
    """The only member of the group "class:7"."""
    pupil = member("Pupil")

    def groups(player_id, **kwargs):
        return ["class:7"] if player_id == pupil.pk else ["class:8"]

    groups_asked.connect(groups)
    yield pupil
    groups_asked.disconnect(groups)


def game_for(watchers, *, is_over=False):
    match = Match.under(Policy(watchers=watchers), member("Astrid"), member("Bjorn")).play(*SHUFFLE[:2])
    if is_over:
        match.act("defenders", "resign")
    return match


def client_of(player):
    if player is None:
        return Client()
    client = Client(headers={"Authorization": f"Bearer {issue_token(player)}"})
    client.force_login(player)
    return client


def answers(player, method, route, game_id):
    """Each status and text, with what differs between two requests for anything taken out."""
    found = []
    for body in BODIES if method == "post" else [{}]:
        path = route.format(game_id=game_id, **PARAMETERS)
        response = client_of(player).generic(method.upper(), path, json.dumps(body), "application/json")
        text = response.text.replace(game_id, "ID") if route.startswith("/api/") else ""
        found.append((response.status_code, text))
    return found


def test_the_routes_are_found():
    assert {("get", "/games/{game_id}/analysis"), ("get", "/api/v1/games/{game_id}/export")} < set(GAME_ROUTES)


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize(("method", "route"), GAME_ROUTES)
def test_every_route_answers_as_if_a_hidden_game_did_not_exist(method, route, is_over):
    match = game_for(PLAYERS, is_over=is_over)
    for stranger in (None, member("Loki")):
        assert answers(stranger, method, route, match.id) == answers(stranger, method, route, "nonesuch")
    assert 404 not in dict(answers(match.player("attackers"), method, route, match.id))


def lists_naming(match, viewer):
    client, found = client_of(viewer), set()
    for route in OTHER_READS:
        response = client.get(route.format(**PARAMETERS))
        text = b"".join(response).decode(errors="replace")
        # An export has the moves, but no id.
        if match.id in text or f"1. {SHUFFLE[0]} {SHUFFLE[1]}" in text:
            found.add(route)
    return found


@pytest.mark.django_db(transaction=True)  # An export is read in other threads.
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_no_list_has_a_game_that_its_reader_may_not_see(pupil):
    match, loki = game_for(ANYONE), member("Loki")
    Seat.objects.update(seen_at=timezone.now())
    histories = {"/players/{name}", "/api/v1/players/{name}/games", "/api/v1/players/{name}/export"}
    histories |= {"/watch", "/api/v1/watch"}
    assert lists_naming(match, loki) >= histories | {"/lobby", "/lobby/board", "/api/v1/lobby"}

    Game.objects.update(policy={"watchers": "class:7"})
    assert lists_naming(match, None) == lists_naming(match, loki) == set()
    assert lists_naming(match, pupil) == histories
    assert lists_naming(match, match.player("defenders")) > histories


def test_the_filter_for_lists_agrees_with_the_function(pupil):
    astrid, bjorn, loki = member("Astrid"), member("Bjorn"), member("Loki")
    matches = []
    for policy in (None, {}, {"watchers": ANYONE}, {"watchers": PLAYERS}, {"watchers": "class:7"}):
        for match in (Match(astrid, bjorn), Match(astrid, opponent="Bjorn"), Match(astrid, joined=False)):
            Game.objects.filter(pk=match.id).update(policy=policy)
            matches.append(match)
    counts = []
    for viewer_id in (None, loki.pk, pupil.pk, bjorn.pk, astrid.pk):
        seen = {match.id for match in matches if may_see(match.table, viewer_id)}
        assert set(Game.objects.filter(visible_to(viewer_id, "")).values_list("pk", flat=True)) == seen
        assert set(Seat.objects.filter(visible_to(viewer_id)).values_list("game", flat=True)) == seen
        counts.append(len(seen))
    assert counts == [9, 9, 12, 13, 15]


@pytest.mark.usefixtures("any_database")
def test_a_stranger_s_socket_hears_nothing_of_a_hidden_game(server):
    attackers, defenders, stranger = Program(server), Program(server), Program(server)
    defenders.join(game_id := attackers.create())
    server.site.on_database(lambda: Game.objects.filter(pk=game_id).update(policy={"watchers": PLAYERS}))
    with attackers.watch(game_id) as own:
        own.until("presence")
        for line in (stranger.watch(game_id), Line(server.url, f"games/{game_id}")):
            with line:
                assert json.loads(line.socket.recv(PATIENCE_S))["code"] == "unknown_game"
                with pytest.raises(ConnectionClosed):
                    line.socket.recv(PATIENCE_S)
        attackers.move(game_id, SHUFFLE[0])
        assert own.until(ply=1)["last"]["move"] == SHUFFLE[0]
