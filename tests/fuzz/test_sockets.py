import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz import odd, valid
from tests.rig.program import Line

pytestmark = pytest.mark.server

LONGEST = 4096
MARK = "\n" * 2000 + "?"  # Its refusal names line 2001.
PING = {"type": "ping", "version": 0}


def an_event(club):
    return club.event()["id"], [club.astrid.token, None]


def a_study(club):
    return club.study()["id"], [club.astrid.token, None]


def a_class(club):
    school, pupil = club.school()
    return school["id"], [club.astrid.token, pupil.token]


# The sockets that take only pings. Each function gives an id, and the tokens of two who may listen.
LISTENING = {"events": an_event, "studies": a_study, "classes": a_class}
WITH_AN_ID = ["games", *LISTENING]


def line_to(club, route, token):
    return Line(club.server.url, route, {"Authorization": f"Bearer {token}"} if token else None)


def test_every_socket_is_fuzzed():
    from hnefatafl_site.asgi import _sockets

    routes = [re.sub("<.*?>", "ID", str(each.pattern)) for each in _sockets]
    assert sorted(routes) == sorted(["", "ws/v1/lobby", *(f"ws/v1/{kind}/ID" for kind in WITH_AN_ID)])


def frames(actions):
    near = st.sampled_from(actions).flatmap(odd.spoilt)
    return st.one_of(
        st.text(max_size=LONGEST // 4),
        st.binary(max_size=LONGEST),
        st.sampled_from(["[" * LONGEST, '{"a":' * 800, "9" * LONGEST, "\0" * LONGEST, b"\xff" * LONGEST]),
        odd.values.map(lambda value: json.dumps(value)[:LONGEST]),
        near.map(lambda action: json.dumps(action)[:LONGEST]),
        st.sampled_from(actions).flatmap(with_an_odd_field),
    )


def with_an_odd_field(action):
    names = [name for name in action if name != "type"] or ["more"]
    changes = st.dictionaries(st.sampled_from(names), odd.scalars, min_size=1, max_size=1)
    return changes.map(lambda change: json.dumps(action | change))


def stays_open(line, frame):
    """Frames are answered in order, so the refusal that only the mark gets shows that this one has been dealt with."""
    line.socket.send(frame)
    line.socket.send(MARK)
    while "line 2001" not in (message := line.next()).get("message", ""):
        assert message.get("code") not in ("unavailable", "rate_limited")


@pytest.mark.parametrize("variant", ["brandubh", "tabula"])
def test_no_frame_closes_a_games_socket(club, variant):
    state = club.game(variant)
    actions = [action for action in valid.game_actions(state) if action["type"] != "resign"]
    with club.astrid.watch(state["id"]) as player, Line(club.server.url, f"games/{state['id']}") as stranger:

        @odd.tries(150)
        @given(frames(actions))
        def survive(frame):
            stays_open(player, frame)
            stays_open(stranger, frame)

        survive()


def test_no_frame_closes_the_lobbys_socket(club):
    with club.astrid.lobby() as player, Line(club.server.url, "lobby") as stranger:

        @odd.tries(200)
        @given(frames(valid.LOBBY_ACTIONS))
        def survive(frame):
            stays_open(player, frame)
            stays_open(stranger, frame)

        survive()


@pytest.mark.parametrize("kind", LISTENING)
def test_no_frame_closes_a_listeners_socket(club, kind):
    key, tokens = LISTENING[kind](club)
    with line_to(club, f"{kind}/{key}", tokens[0]) as first, line_to(club, f"{kind}/{key}", tokens[1]) as second:

        @odd.tries(50)
        @given(frames([PING]))
        def survive(frame):
            stays_open(first, frame)
            stays_open(second, frame)

        survive()


@pytest.mark.parametrize("kind", [*WITH_AN_ID, "unknown"])
def test_an_odd_id_is_refused(club, kind):
    pupil = club.school()[1]
    for index, text in enumerate(odd.TEXTS):
        route = f"{kind}/{quote(text, safe='', errors='surrogatepass')}"
        tokens = [club.astrid.token, pupil.token, None]
        # A quick run deals the ids out among the askers, but each sends the NULs.
        for token in tokens if odd.EFFORT > 1 or "\0" in text else [tokens[index % 3]]:
            with line_to(club, route, token) as line:
                assert line.until("refused")["code"] != "unavailable", text
