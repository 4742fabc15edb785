"""`hnefatafl bot`, on a real server."""

import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.rig.engine import ROOT
from tests.rig.program import Program
from tests.rig.site import COMMAND, clean_environment
from tests.rig.waiting import until

pytestmark = [pytest.mark.server, pytest.mark.usefixtures("any_database")]

SMALL = [sys.executable, "-m", "tests.games.bot_accounts.small_engine"]


@pytest.fixture
def connect(tmp_path):
    """Starts a bot. Gives its account, and a function that reads its log."""
    with ExitStack() as stack:

        def start(server, name, engine, *options):
            account, log = Program.member(server, name), tmp_path / f"{name}.log"
            command = [*COMMAND, "bot", server.url, shlex.join(engine), "--variant", "brandubh", *options]
            variables = {"HNEFATAFL_BOT_TOKEN": account.token, "HNEFATAFL_DATA_DIR": str(server.site.folder)}
            environment = clean_environment() | variables | {"NO_PROXY": "*"}
            output = stack.enter_context(log.open("w"))
            process = stack.enter_context(
                subprocess.Popen(command, env=environment, cwd=ROOT, stdout=output, stderr=output)
            )
            stack.callback(process.terminate)
            until(lambda: "is connected" in log.read_text() or process.poll() is not None, 120)
            assert process.poll() is None, log.read_text()
            return account, log.read_text

        yield start
    assert not any("Traceback" in log.read_text() for log in tmp_path.glob("*.log"))


def test_two_bots_finish_a_rated_match_through_a_restart(new_site, connect, compiled_engine):
    server = new_site().serve()
    thor, _log = connect(server, "Thor", [*COMMAND, "engine"], "--movetime", "100")
    _loki, log = connect(server, "Loki", SMALL, "--only", "rated")
    first = thor.create(opponent="Loki", rated=True, legs=2, clock={"initial_s": 600, "increment_s": 2})
    until(lambda: thor.read(first)["ply"] >= 2)
    server.kill()
    server.start()

    def games():
        return [game for game in thor.get("players/Thor/games")["items"] if game["outcome"]]

    until(lambda: len(games()) == 2, 120)
    assert all(game["rating_changes"] for game in games())
    assert {game["players"][game["outcome"]["winner"]]["name"] for game in games()} == {"Thor"}
    assert not {game["outcome"]["reason"] for game in games()} & {"timeout", "resignation", "abandonment"}
    assert "accepted" in log()


def test_a_challenge_outside_its_terms_is_declined(server, connect):
    _bot, log = connect(server, "Picky", SMALL, "--no-slow")
    person = Program(server)
    game_id = person.create(opponent="Picky", clock={"days": 3})
    until(lambda: person.read(game_id)["outcome"] and "declined, as it plays only in real time" in log())


@pytest.mark.parametrize(("fault", "said"), [("crash", "engine"), ("illegal", "illegal move"), ("hang", "engine")])
def test_an_engine_that_fails_is_restarted(server, connect, tmp_path, fault, said):
    name = f"Once_{fault}"
    _bot, log = connect(server, name, [*SMALL, fault, str(tmp_path / "failed")], "--movetime", "10")
    person = Program(server)
    game_id = person.create(opponent=name, side="defenders", clock={"initial_s": 60})
    until(lambda: person.read(game_id)["ply"] == 1, 60)
    assert said in next(line for line in log().splitlines() if line.endswith("Restarting it."))


def test_an_engine_that_fails_again_resigns(server, connect):
    _bot, log = connect(server, "Broken", [*SMALL, "illegal"])
    person = Program(server)
    game_id = person.create(opponent="Broken", side="defenders")
    assert until(lambda: person.read(game_id)["outcome"])["reason"] in ("resignation", "aborted")
    assert "so the bot resigns" in log()


def test_a_wrong_token_or_command_is_one_clear_line(server):
    token = Program.member(server, "Unlucky").token
    for engine, given, said in ((shlex.join(SMALL), "wrong", "token"), ("no-such-engine", token, "no-such-engine")):
        done = server.site.run("bot", server.url, engine, "--token", given, PYTHONPATH=str(ROOT), NO_PROXY="*")
        assert (done.returncode, len(done.stderr.splitlines()), said in done.stderr) == (1, 1, True), done.stderr
