import pytest

from tests.boards import MINUTE
from tests.games.play.test_socket import NO_ACTIONS
from tests.rig.program import Line, Program

pytestmark = pytest.mark.server


def seek(line, variant, clock=MINUTE):
    line.send("seek", variants=[variant], clocks=[clock], rated=False)


def test_two_programs_are_paired_and_a_new_socket_is_not_told_again(server):
    first, second = Program(server), Program(server)
    with first.lobby() as one, second.lobby() as other:
        seek(one, "saxon-7")
        seek(other, "saxon-7")
        game_id = one.until("paired")["game"]
        assert other.until("paired")["game"] == game_id
    assert {player["name"] for player in first.read(game_id)["players"].values()} == {first.name, second.name}
    with first.lobby() as one, second.lobby() as other:
        seek(one, "saxon-7")
        seek(other, "saxon-7")
        assert one.until("paired")["game"] != game_id


def test_a_seek_outlives_its_socket_and_its_owner_hears_on_returning(server):
    away, other = Program(server), Program(server)
    with away.lobby() as line:
        seek(line, "saxon-9")
        while not line.until("lobby")["own_seeks"]:
            pass
    [listed] = [each for each in other.get("lobby")["seeks"] if each["player"]["name"] == away.name]
    [game] = other.post("lobby/actions", type="accept", seek=listed["id"])["new_games"]
    with away.lobby() as line:
        assert line.until("paired")["game"] == game["game"]


def test_found_is_answered_by_confirm(server):
    busy, other = Program(server), Program(server)
    busy.create(opponent="apprentice")
    with busy.lobby() as one, other.lobby() as two:
        seek(one, "saxon-13")
        seek(two, "saxon-13")
        one.until("found")
        one.send("confirm")
        assert one.until("paired") == two.until("paired")


def test_a_frame_that_is_no_action_is_refused_and_a_stranger_cannot_seek(server):
    with Line(server.url, "lobby") as line:
        for frame in [*NO_ACTIONS, '{"type": "seek"}', '{"type": "accept", "seek": "1"}']:
            line.socket.send(frame)
            assert line.until("refused")["code"] == "bad_request"
        seek(line, "tablut")
        assert line.until("refused")["code"] == "unauthorized"
    with Program(server).lobby() as line:
        line.send("accept", seek=10**30)
        assert line.until("refused")["code"] == "seek_gone"
