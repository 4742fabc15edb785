import pytest

from tests.boards import MINUTE, SHUFFLE
from tests.rig.program import seated
from tests.rig.services import Postgres
from tests.rig.waiting import until


@pytest.mark.server
def test_scenario_23_a_restart_keeps_the_position_the_offer_and_the_time(new_site):
    server = new_site().serve()
    game_id, attackers, defenders = seated(server, clock=MINUTE)
    attackers.move(game_id, SHUFFLE[0])
    defenders.move(game_id, SHUFFLE[1])
    before = defenders.act(game_id, "offer", kind="draw")
    server.kill()
    # The outage outlasts the clock.
    server.site.age(game_id, 600)
    server.site.shell(
        "from datetime import timedelta; from django.db.models import F; from games.play.models import Heartbeat; "
        "Heartbeat.objects.update(beat_at=F('beat_at') - timedelta(seconds=600))"
    )
    server.start()
    after = attackers.read(game_id)
    for field in ("status", "position", "turn", "turn_id", "offer"):
        assert after[field] == before[field]
    assert attackers.act(game_id, "accept", kind="draw")["outcome"]["reason"] == "agreement"


def test_moves_go_on_between_servers_while_redis_is_down(new_site, postgres):
    site = new_site(postgres)
    game_id, *players = seated(site.serve(), site.serve())
    site.redis.stop()
    health = players[0].http.get(f"{players[0].url}/healthz")
    assert (health.status_code, health.json()["down"]) == (503, ["redis"])
    with players[0].watch(game_id) as first, players[1].watch(game_id) as second:
        for ply, move in enumerate(SHUFFLE):
            if ply == 2:
                site.redis.start()
            (first, second)[ply % 2].send("move", move=move, turn_id=ply)
            assert first.until(ply=ply + 1)["last"] == second.until(ply=ply + 1)["last"]
    assert players[0].http.get(f"{players[0].url}/healthz").status_code == 200


def test_a_socket_outlives_a_restart_of_postgres(new_site):
    postgres = Postgres()
    try:
        server = new_site(postgres).serve()
        game_id, attackers, _ = seated(server)
        with attackers.watch(game_id) as line:
            line.next()
            postgres.stop()
            assert attackers.http.get(f"{server.url}/healthz").json()["down"] == ["database"]
            line.send("move", move="d2-e2", turn_id=0)
            assert line.until("refused")["code"] == "unavailable"
            postgres.start()
            until(lambda: attackers.http.get(f"{server.url}/healthz").status_code == 200)
            line.send("move", move="d2-e2", turn_id=0)
            assert line.until(ply=1)["last"]["move"] == "d2-e2"
    finally:
        postgres.close()


@pytest.mark.server
def test_a_restart_or_a_resent_move_in_mid_turn_throws_no_dice(new_site):
    server = new_site().serve()
    game_id, white, _ = seated(server, variant="tabula", side="white")
    state = white.read(game_id)
    step = {"move": state["legal"][0], "turn_id": state["turn_id"]}
    before = white.act(game_id, "move", **step)
    moves = white.read(game_id)["moves"]
    server.kill()
    server.start()
    after = white.act(game_id, "move", **step)
    assert (after["position"], after["turn"], white.read(game_id)["moves"]) == (before["position"], "white", moves)
