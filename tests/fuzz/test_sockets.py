import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz import odd, valid
from tests.rig.program import Line

pytestmark = pytest.mark.server

LONGEST = 4096
MARK = "\n" * 2000 + "?"  # Its refusal names line 2001.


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
