import random

import psutil
import pytest

from tests.boards import OTHER_GAMES
from tests.rig.program import Program
from tests.rig.waiting import until

pytestmark = pytest.mark.server

COMPILING_S = 300


@pytest.mark.parametrize("level", ["apprentice", "journeyman", "master"])
def test_each_level_opens_a_game(server, level):
    program = Program(server)
    with program.watch(program.create(opponent=level, side="defenders", variant="hnefatafl")) as line:
        assert line.until(ply=1, patience_s=COMPILING_S)["last"]["side"] == "attackers"
    assert program.get("engine") == {"status": "ready"}


def test_a_program_that_picks_from_legal_finishes_a_game(server):
    program, rng = Program(server), random.Random(1)
    game_id = program.create(opponent="apprentice", clock={"initial_s": 600, "increment_s": 0})
    with program.watch(game_id) as line:
        while (state := line.next(COMPILING_S))["status"] == "playing":
            if state["turn"] == "attackers":
                line.send("move", move=rng.choice(state["legal"]), turn_id=state["turn_id"])
    assert state["outcome"]["reason"] not in ("timeout", "abandonment")


@pytest.mark.parametrize(("variant", "sides"), OTHER_GAMES.items())
def test_a_program_that_picks_from_legal_finishes_every_other_game(server, variant, sides):
    """Against itself, and for some turns against the computer, which pauses between its steps."""
    program, rng = Program(server), random.Random(1)
    with program.watch(program.create(variant=variant, opponent="local", side=None)) as line:
        while (state := line.next())["status"] == "playing":
            line.send("move", move=rng.choice(state["legal"]), turn_id=state["turn_id"])
    game = program.read(state["id"])
    replayed = program.post("position", variant=variant, moves=[move["move"] for move in game["moves"]])
    assert replayed == {field: game[field] for field in replayed}

    with program.watch(program.create(variant=variant, opponent="journeyman", side=sides[1])) as line:
        while (state := line.next(COMPILING_S))["status"] == "playing" and state["ply"] < 20:
            if state["turn"] == sides[1]:
                line.send("move", move=rng.choice(state["legal"]), turn_id=state["turn_id"])
    assert state["ply"] >= 5


def test_the_game_goes_on_when_the_worker_dies_in_mid_search(new_site):
    server = new_site().serve(workers=1)
    program = Program(server)
    until(lambda: program.get("engine")["status"] == "ready", COMPILING_S)
    [worker] = server.workers()
    idle_cpu = worker.cpu_times().user
    with program.watch(program.create(opponent="master", side="defenders", variant="saxon-19")) as line:
        line.send("move", move=line.next()["legal"][0], turn_id=0)
        until(lambda: worker.cpu_times().user > idle_cpu + 0.1)
        worker.kill()
        assert line.until(ply=2, patience_s=90)["turn"] == "defenders"
    assert until(server.workers)[0].pid != worker.pid


def test_a_game_waits_for_a_worker_from_elsewhere_and_survives_its_server(new_site):
    site = new_site()
    server = site.serve(workers=0)
    program = Program(server)
    game_id = program.create(opponent="apprentice", side="defenders")
    assert program.get("engine") == {"status": "absent"}
    assert site.run("worker", "--check").returncode == 1
    server.kill()
    server.start()
    with psutil.Popen([*site.command, "worker"], env=site.environment, cwd=site.folder) as worker:
        try:
            until(lambda: program.read(game_id)["ply"] == 1, COMPILING_S)
            assert site.run("worker", "--check").returncode == 0
        finally:
            worker.kill()
