import time

import pytest
from websockets import ConnectionClosed

from games.play import timings
from tests.boards import ESCAPE, MINUTE, SHUFFLE
from tests.rig.program import Line, Program, http_client, seated

pytestmark = pytest.mark.server


def test_players_and_watchers_get_each_state_once_and_in_order(server):
    game_id, *players = seated(server)
    lines = [*(player.watch(game_id) for player in players), Line(server.url, f"games/{game_id}")]
    assert [line.next()["ply"] for line in lines] == [0, 0, 0]
    for ply, move in enumerate(ESCAPE):
        lines[ply % 2].send("move", move=move, turn_id=ply)
        assert [line.next()["last"]["move"] for line in lines] == [move] * 3
    lines[2].send("resign")
    assert lines[2].next()["code"] == "not_a_player"
    for line in lines:
        line.socket.close()


def test_a_refused_move_says_why_and_is_followed_by_the_state(server):
    game_id, attackers, _ = seated(server)
    with attackers.watch(game_id) as line:
        state = line.next()
        line.send("move", move="d1-a1", turn_id=0)
        message = "The corners are for the king alone."
        assert line.next() == {"type": "refused", "code": "illegal_move", "message": message}
        assert line.next() == state


NO_ACTIONS = [
    "",
    b"\x00\xff",
    "hello",
    "null",
    "[]",
    "[" * 4096,
    "9" * 4096,
    "{}",
    '{"type": "flag"}',
    '{"type": {"a": 1}}',
    '{"type": "move"}',
    '{"type": "move", "move": 5, "turn_id": 0}',
    '{"type": "move", "move": "d2-e2", "turn_id": "0"}',
    '{"type": "move", "move": "d2-e2", "turn_id": 0, "think_ms": NaN}',
    '{"type": "move", "move": "\\ud800", "turn_id": 0}',
    '{"type": "offer", "kind": "beer"}',
    '{"type": "websocket.disconnect"}',
]


def test_a_frame_that_is_no_action_is_refused_and_the_socket_stays_open(server):
    game_id, attackers, _ = seated(server)
    with attackers.watch(game_id) as line:
        version = line.next()["version"]
        for frame in NO_ACTIONS:
            line.socket.send(frame)
            assert line.next()["code"] == "bad_request", frame
        line.send("move", move="d2-e2", turn_id=0)
        assert line.next()["version"] == version + 1


@pytest.mark.parametrize(
    ("route", "code"), [("games/AAAAAAAA", "unknown_game"), ("games/a%00", "unknown_game"), ("nothing", "not_found")]
)
def test_a_socket_to_nowhere_is_told_so(server, route, code):
    with Line(server.url, route) as line:
        assert line.next()["code"] == code
        with pytest.raises(ConnectionClosed):
            line.next()


def test_scenario_8_a_move_sent_again_on_a_new_socket_is_confirmed(server):
    game_id, attackers, _ = seated(server)
    attackers.move(game_id, "d2-e2")
    with attackers.watch(game_id) as line:
        state = line.next()
        line.send("move", move="d2-e2", turn_id=0)
        assert line.next() == state


def test_a_ping_brings_the_clocks_and_a_state_only_if_there_is_a_newer_one(server):
    game_id, attackers, defenders = seated(server, clock=MINUTE)
    attackers.move(game_id, SHUFFLE[0])
    defenders.move(game_id, SHUFFLE[1])
    with defenders.watch(game_id) as line:
        state = line.next()
        time.sleep(0.1)
        line.send("ping", version=state["version"])
        assert line.next()["remaining_ms"]["attackers"] < state["remaining_ms"]["attackers"]
        line.send("ping", version=state["version"] - 1)
        assert [line.next()["type"], line.next()["type"]] == ["pong", "state"]


def test_scenario_9_a_move_whose_push_is_lost_still_arrives(server):
    game_id, _, defenders = seated(server)
    with defenders.watch(game_id) as line:
        line.next()
        # A process that is no server stores the move, and pushes nothing.
        server.site.shell(
            "from games.play import actions, messages, table; "
            f"player = table.Table.load({game_id!r}).player('attackers'); "
            f"actions.act({game_id!r}, player.pk, messages.MoveAction(type='move', move='d2-e2', turn_id=0))"
        )
        assert line.next()["last"]["move"] == "d2-e2"


def test_scenario_3_the_server_calls_the_flag_by_itself(server):
    game_id, attackers, defenders = seated(server, clock=MINUTE)
    attackers.move(game_id, SHUFFLE[0])
    defenders.move(game_id, SHUFFLE[1])
    server.site.age(game_id, 62)
    with Line(server.url, f"games/{game_id}") as watcher:
        assert watcher.until(status="over")["outcome"] == {"winner": "defenders", "reason": "timeout"}


def test_scenario_13_a_player_is_present_until_their_last_tab_closes(server):
    game_id, attackers, defenders = seated(server)
    with defenders.watch(game_id) as opponent, attackers.watch(game_id) as tab:
        with attackers.watch(game_id) as other_tab:
            version = other_tab.next()["version"]
        time.sleep(timings.PRESENCE_LEASE.total_seconds() + 1)
        assert defenders.read(game_id)["presence"]["present"] == {"attackers": True, "defenders": True}
        tab.socket.close()
        opponent.until("presence", present={"attackers": False, "defenders": True})
    assert defenders.read(game_id)["version"] == version


def test_a_cookie_acts_only_for_the_sites_own_pages(server):
    with http_client(server.url) as browser:
        browser.get("/")
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "variant": "brandubh", "opponent": "local"}
        game_id = browser.post("/games", data=form).headers["location"].rpartition("/")[2]
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        other_port = f"http://127.0.0.1:{server.port + 1}"
        for origin in ({"Origin": other_port}, {"Origin": "null"}, {}):
            with Line(server.url, f"games/{game_id}", cookie | origin) as line:
                line.send("resign")
                assert line.until("refused")["code"] == "not_a_player"
        token = {"X-CSRFToken": browser.cookies["csrftoken"]}
        for headers in ({}, token | {"Origin": other_port}):
            response = browser.post(f"/api/v1/games/{game_id}/actions", json={"type": "resign"}, headers=headers)
            assert (response.status_code, response.json()["code"]) == (403, "csrf_failed")
        with Line(server.url, f"games/{game_id}", cookie | {"Origin": server.url}) as line:
            line.send("resign")
            assert line.until(status="over")["outcome"]["reason"] == "resignation"


def test_revoking_a_token_closes_its_sockets_and_no_others(server):
    game_id, attackers, _ = seated(server)
    second = server.site.shell(
        "from accounts import models, tokens; "
        f"print(tokens.issue_token(models.Player.objects.get(name={attackers.name!r})))"
    )
    with attackers.watch(game_id) as revoked, Program(server, second.strip()).watch(game_id) as kept:
        server.site.shell(
            f"from accounts import models, tokens; player = models.Player.objects.get(name={attackers.name!r}); "
            "tokens.revoke_token(player, player.tokens.earliest('pk').pk)"
        )
        assert revoked.until("refused")["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            revoked.next()
        kept.send("resign")
        assert kept.until(status="over")["outcome"]["reason"] == "resignation"
