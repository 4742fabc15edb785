"""Who may do what to a game, tried on a real server over HTTP and on the socket."""

import json
from functools import partial
from typing import get_args

import pytest

from games.play.messages import Action
from hnefatafl_site.api import api
from tests.boards import SHUFFLE
from tests.rig.program import Line, Program
from tests.rig.site import Site

# A cell is "yes", or the code of the refusal. "who?" is unauthorized over HTTP, where a token is needed, and
# not_a_player on the socket, which anyone may open. "no" is not_a_player on both. "socket" is yes there alone.
TABLES = {
    "waiting": """
        action             stranger  watcher     closed  maker           challenged
        move               who?      no          who?    not_started     no
        resign             who?      no          who?    not_started     no
        abort              who?      no          who?    yes             yes
        give_time          who?      no          who?    not_started     no
        claim              who?      no          who?    not_started     no
        offer:draw         who?      no          who?    not_started     no
        accept:draw        who?      no          who?    not_started     no
        decline:draw       who?      no          who?    not_started     no
        offer:takeback     who?      no          who?    not_started     no
        accept:takeback    who?      no          who?    not_started     no
        decline:takeback   who?      no          who?    not_started     no
        offer:rematch      who?      no          who?    cannot_rematch  no
        accept:rematch     who?      no          who?    cannot_rematch  no
        decline:rematch    who?      no          who?    cannot_rematch  no
        chat               who?      no          who?    chat_closed     no
        mute               who?      no          who?    yes             no
        read               who?      no          who?    yes             no
        ping               socket    yes         socket  yes             yes
        GET/               yes       yes         yes     yes             yes
        GET/chat           who?      no          who?    yes             no
        POST/join          who?      seat_taken  who?    yes             yes
        GET/export         yes       yes         yes     yes             yes
        GET/review         yes       yes         yes     yes             yes
        POST/review        who?      game_not_over who?    game_not_over   game_not_over
        POST/delete        who?      not_yours   who?    not_yours       not_yours
        GET/novelty            game_not_over game_not_over game_not_over game_not_over game_not_over
        GET/event              yes  yes         yes     yes             yes
        GET/next-step          yes  yes         yes     yes             yes
        POST/coach             who? no_coach    who?    no_coach        no_coach
        GET/notes              who? no          who?    yes             no
        POST/notes             who? no          who?    yes             no
        GET/conditional-moves  who? no          who?    yes             no
        POST/conditional-moves who? no          who?    cannot_plan     no
    """,
    "running": """
        action             stranger  watcher     closed  to_move         other
        move               who?      no          who?    yes             not_your_turn
        resign             who?      no          who?    yes             yes
        abort              who?      no          who?    yes             yes
        give_time          who?      no          who?    yes             yes
        claim              who?      no          who?    cannot_claim    yes
        offer:draw         who?      no          who?    yes             yes
        accept:draw        who?      no          who?    yes             yes
        decline:draw       who?      no          who?    yes             yes
        offer:takeback     who?      no          who?    yes             yes
        accept:takeback    who?      no          who?    yes             yes
        decline:takeback   who?      no          who?    yes             yes
        offer:rematch      who?      no          who?    cannot_rematch  cannot_rematch
        accept:rematch     who?      no          who?    cannot_rematch  cannot_rematch
        decline:rematch    who?      no          who?    cannot_rematch  cannot_rematch
        chat               who?      no          who?    yes             yes
        mute               who?      no          who?    yes             yes
        read               who?      no          who?    yes             yes
        ping               socket    yes         socket  yes             yes
        GET/               yes       yes         yes     yes             yes
        GET/chat           who?      no          who?    yes             yes
        POST/join          who?      seat_taken  who?    yes             yes
        GET/export         yes       yes         yes     yes             yes
        GET/review         yes       yes         yes     yes             yes
        POST/review        who?      game_not_over who?    game_not_over   game_not_over
        POST/delete        who?      not_yours   who?    not_yours       not_yours
        GET/novelty            game_not_over game_not_over game_not_over game_not_over game_not_over
        GET/event              yes  yes         yes     yes             yes
        GET/next-step          yes  yes         yes     yes             yes
        POST/coach             who? no_coach    who?    no_coach        no_coach
        GET/notes              who? no          who?    yes             yes
        POST/notes             who? no          who?    yes             yes
        GET/conditional-moves  who? no          who?    yes             yes
        POST/conditional-moves who? no          who?    cannot_plan     cannot_plan
    """,
    "finished": """
        action             stranger  watcher     closed  to_move         other
        move               who?      no          who?    game_over       game_over
        resign             who?      no          who?    game_over       game_over
        abort              who?      no          who?    game_over       game_over
        give_time          who?      no          who?    game_over       game_over
        claim              who?      no          who?    game_over       game_over
        offer:draw         who?      no          who?    game_over       game_over
        accept:draw        who?      no          who?    game_over       game_over
        decline:draw       who?      no          who?    game_over       game_over
        offer:takeback     who?      no          who?    game_over       game_over
        accept:takeback    who?      no          who?    game_over       game_over
        decline:takeback   who?      no          who?    game_over       game_over
        offer:rematch      who?      no          who?    yes             yes
        accept:rematch     who?      no          who?    yes             yes
        decline:rematch    who?      no          who?    yes             yes
        chat               who?      no          who?    yes             yes
        mute               who?      no          who?    yes             yes
        read               who?      no          who?    yes             yes
        ping               socket    yes         socket  yes             yes
        GET/               yes       yes         yes     yes             yes
        GET/chat           who?      no          who?    yes             yes
        POST/join          who?      seat_taken  who?    yes             yes
        GET/export         yes       yes         yes     yes             yes
        GET/review         yes       yes         yes     yes             yes
        POST/review        who?      yes         who?    yes             yes
        POST/delete        who?      not_yours   who?    not_yours       not_yours
        GET/novelty            yes  yes         yes     yes             yes
        GET/event              yes  yes         yes     yes             yes
        GET/next-step          yes  yes         yes     yes             yes
        POST/coach             who? no_coach    who?    no_coach        no_coach
        GET/notes              who? no          who?    yes             yes
        POST/notes             who? no          who?    yes             yes
        GET/conditional-moves  who? no          who?    yes             yes
        POST/conditional-moves who? no          who?    cannot_plan     cannot_plan
    """,
}
MEANINGS = {
    "http": {"who?": "unauthorized", "no": "not_a_player", "socket": "unauthorized"},
    "socket": {"who?": "not_a_player", "no": "not_a_player", "socket": "yes"},
}
FIELDS = {
    "move": {"move": SHUFFLE[2], "turn_id": 2},
    "claim": {"result": "win"},
    "chat": {"text": "Hello"},
    "read": {"line": 1},
}
BODIES = {"notes": {"text": "", "revision": 0}, "conditional-moves": {"type": "clear"}, "coach": {}}
LEAVE_THE_VERSION = {"chat", "mute", "read", "ping"}


def rows(status):
    (_, *roles), *lines = (line.split() for line in TABLES[status].strip().splitlines())
    return {action: dict(zip(roles, cells, strict=True)) for action, *cells in lines}


@pytest.mark.parametrize("status", TABLES)
def test_every_action_and_route_has_a_row(status):
    names = set()
    for shape in get_args(get_args(Action)[0]):
        fields = {name: get_args(field.annotation) for name, field in shape.model_fields.items()}
        endings = [f":{kind}" for kind in fields.get("kind", ())] or [""]
        names |= {f"{type}{ending}" for type in fields["type"] for ending in endings}
    for path, methods in api.get_openapi_schema()["paths"].items():
        _, is_a_games, route = path.partition("/games/{game_id}")
        if is_a_games and route != "/actions":
            names |= {f"{method.upper()}{route or '/'}" for method in methods}
    assert set(rows(status)) == names


PEOPLE = """
import json
from accounts.members import close_account
from accounts.tokens import issue_token
from tests.games.play.match import Match, member
people = {name: member(name) for name in ("first", "second", "watcher", "closed")}
given_up = Match(people["closed"], people["second"]).id
tokens = {name: issue_token(player) for name, player in people.items()}
close_account(people["closed"])
print(json.dumps([tokens, given_up]))
"""


class Stage:
    """The first player challenges the second, and is to move."""

    def __init__(self, site):
        self.site, server = site, site.serve()
        tokens, self.given_up = json.loads(site.shell(PEOPLE))
        self.first, self.second, watcher, closed = (Program(server, token) for token in tokens.values())
        stranger = Program(server, "none")
        del stranger.http.headers["Authorization"]
        self.cast = {"stranger": stranger, "watcher": watcher, "closed": closed}
        self.cast |= {"maker": self.first, "to_move": self.first, "challenged": self.second, "other": self.second}
        self._unchanged = {}

    def attempt(self, status, action, role, send):
        """Sets the scene so that only the actor's rights can be in the way."""
        type, _, kind = action.partition(":")
        is_answer = type in ("accept", "decline") and status == ("finished" if kind == "rematch" else "running")
        offer = (self.first if role == "other" else self.second, kind) if is_answer else None
        scene = (status, type != "abort", offer)
        if (status, role) == ("finished", "closed"):
            # Closing an account ends its games, so only a finished one can be its own.
            game = self.first.read(self.given_up)
        elif (status, type, role) == ("running", "claim", "other"):
            game_id = self._game(*scene)["id"]
            self.site.age(game_id, 200)
            game = self.second.read(game_id)
        else:
            game = self._unchanged[scene] = self._unchanged.get(scene) or self._game(*scene)
        result = send(self.cast[role], game["id"], {"type": type, **({"kind": kind} if kind else FIELDS.get(type, {}))})
        if changed := self.cast["watcher"].read(game["id"])["version"] != game["version"]:
            self._unchanged.pop(scene, None)
        if "/" not in action or result != "yes":
            assert changed == (result == "yes" and type not in LEAVE_THE_VERSION), (action, role, result)
        return result

    def _game(self, status, has_moves, offer):
        game_id = self.first.create(opponent="second", clock={"initial_s": 600})
        if status != "waiting":
            self.second.join(game_id)
            for turn_id, player in enumerate([self.first, self.second] if has_moves else []):
                player.act(game_id, "move", move=SHUFFLE[turn_id], turn_id=turn_id)
        if status == "finished":
            self.second.act(game_id, "resign")
        if offer:
            offer[0].act(game_id, "offer", kind=offer[1])
        return self.first.read(game_id)


def over_http(player, game_id, action):
    method, is_route, route = action["type"].partition("/")
    if is_route:
        response = player.http.request(method, f"games/{game_id}/{route}".rstrip("/"), json=BODIES.get(route))
    else:
        response = player.http.post(f"games/{game_id}/actions", json=action)
    return "yes" if response.status_code == 200 else response.json()["code"]


def on_the_socket(player, game_id, action):
    headers = {name: value for name, value in player.http.headers.items() if name == "authorization"}
    with Line(player.url, f"games/{game_id}", headers) as line:
        if action["type"] != "ping":
            line.send(**action)
        line.send("ping")
        result = "yes"
        while (message := line.next())["type"] != "pong":
            result = message.get("code", result)
    return result


@pytest.fixture(scope="module")
def stage(parts):
    with Site(parts, HNEFATAFL_RATE_LIMITS="off") as site:
        yield Stage(site)
        assert "Traceback" not in site.servers[0].log


@pytest.mark.server
@pytest.mark.parametrize("status", TABLES)
@pytest.mark.parametrize(("way", "send"), [("http", over_http), ("socket", on_the_socket)])
def test_the_table_holds(stage, status, way, send):
    for action, cells in rows(status).items():
        if way == "http" or "/" not in action:
            attempt = partial(stage.attempt, status, action, send=send)
            expected = {role: MEANINGS[way].get(cell, cell) for role, cell in cells.items()}
            assert {role: attempt(role) for role in cells} == expected, action
