import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.boards import SHUFFLE
from tests.faults import checker, stored
from tests.faults.ledger import Ledger, Outage
from tests.rig.program import Program, seated

CLOCK = {"initial_s": 600, "increment_s": 0}


def stop_under(server, line):
    """Ends the server as a deploy does, and sees the socket's goodbye."""
    line.next()
    server.stop()
    line.until("reconnect")
    with pytest.raises(ConnectionClosed) as closed:
        line.until("nothing more")
    assert closed.value.rcvd.code == 4503


def play(game_id, players, plies):
    for ply in plies:
        with players[ply % 2].watch(game_id) as line:
            line.send("move", move=SHUFFLE[ply], turn_id=ply)
            assert line.until(ply=ply + 1)["last"]["move"] == SHUFFLE[ply]


@pytest.mark.server
def test_scenario_22_a_deploy_costs_nobody_time_and_the_game_goes_on(new_site):
    site = new_site()
    old = site.serve()
    game_id, *players = seated(old, clock=CLOCK)
    play(game_id, players, [0, 1])
    with players[0].watch(game_id) as line:
        stop_under(old, line)
    down_at = time.time()
    new = site.serve()
    play(game_id, [Program(new, player.token) for player in players], [2, 3])

    held = stored.read(site)
    assert len(list(checker.timed_turns(held["games"][game_id]))) == 2
    assert list(checker.clocks_spared(held, Ledger(outages=[Outage(down_at, new.last_down_at)]))) == []
    assert "Traceback" not in old.log + new.log


@pytest.mark.server
def test_scenario_22_a_game_goes_on_all_through_a_rolling_deploy(new_site, postgres):
    site = new_site(postgres)
    first, second = site.serve(), site.serve()
    game_id, *players = seated(first, second, clock=CLOCK)
    play(game_id, players, [0, 1])
    for ply, (leaving, staying) in enumerate([(first, second), (second, first)], start=2):
        with Program(leaving, players[ply % 2].token).watch(game_id) as line:
            stop_under(leaving, line)
        # The player need not wait for the new server, so there is no time to lose.
        play(game_id, [Program(staying, player.token) for player in players], [ply])
        leaving.start()

    assert [move["move"] for move in players[0].read(game_id)["moves"]] == list(SHUFFLE[:4])
    assert list(checker.clocks_spared(stored.read(site), Ledger())) == []
    assert "Traceback" not in first.whole_log + second.whole_log
