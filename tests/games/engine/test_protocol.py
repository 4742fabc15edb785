import os
import re
import subprocess
import sys
import time
from queue import SimpleQueue
from threading import Thread

import pytest

from games.rules import get_variant
from tests.boards import ESCAPE, drawn, play
from tests.games.engine.test_player import ESCAPE_THREAT
from tests.rig.engine import lend_cache
from tests.rig.waiting import PATIENCE_S

pytestmark = pytest.mark.usefixtures("compiled_engine")

BRANDUBH = "setoption name Variant value brandubh"


def answers(*commands):
    from games.engine.protocol import Session

    said = []
    Session(said.append).run(commands)
    return said


def field(line, name):
    return line.split()[line.split().index(name) + 1]


def dashed(moves):
    return [f"{move[:2]}-{move[2:]}" for move in moves]


def test_the_command_answers_whatever_is_piped_in(tmp_path):
    lend_cache(tmp_path)
    script = (
        f"\ufeffuci\r\n{BRANDUBH}\r\n\r\nisready\r\nposition startpos moves {' '.join(ESCAPE[:-1])}\r\ngo depth 3\r\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "hnefatafl_site", "engine"],
        input=script.encode() + b"\xff\nquit\ngo depth 1\n",
        capture_output=True,
        env=os.environ | {"HNEFATAFL_DATA_DIR": str(tmp_path)},
        check=True,
    )
    lines = done.stdout.decode().splitlines()
    assert re.fullmatch("id name Hnefatafl [0-9a-f]{16}", lines[0])
    assert lines.index("uciok") < lines.index("readyok")
    assert [line for line in lines if line.startswith("bestmove")] in (["bestmove a2a1"], ["bestmove a2a7"])
    assert (sum(line.startswith("error") for line in lines), done.stderr) == (1, b"")


def test_info_lines_deepen_and_hold_lines_that_can_be_played():
    *infos, best = answers(BRANDUBH, "position startpos moves d2e2", "go depth 5")
    assert [int(field(line, "depth")) for line in infos] == [1, 2, 3, 4, 5]
    foreseen = infos[-1].partition(" pv ")[2].split()
    assert (best, len(foreseen) > 1) == (f"bestmove {foreseen[0]}", True)
    play(get_variant("brandubh").rules, ["d2-e2", *dashed(foreseen)])


def test_a_limit_on_nodes_is_kept_and_gives_the_same_answer_each_time():
    first, second = (answers("go nodes 5000") for _ in range(2))
    assert 5000 <= int(field(first[-2], "nodes")) < 5100
    assert (first[-1], field(first[-2], "cp")) == (second[-1], field(second[-2], "cp"))


def test_several_best_lines_differ_and_come_best_first():
    lines = answers(BRANDUBH, "setoption name MultiPV value 3", "position startpos moves d2e2", "go depth 4")[-4:-1]
    assert [field(line, "multipv") for line in lines] == ["1", "2", "3"]
    assert len({field(line, "pv") for line in lines}) == 3
    scores = [int(field(line, "cp")) for line in lines]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_position_is_read_and_its_forced_end_is_named(threads):
    start = ["setoption name Variant value saxon-7", f"setoption name Threads value {threads}"]
    escape = answers(*start, f"position fen {drawn(ESCAPE_THREAT)} defenders", "go nodes 20000")
    assert (field(escape[-2], "mate"), escape[-1]) == ("1", "bestmove a4a7")
    assert answers(*start, f"position fen {drawn(ESCAPE_THREAT)} attackers", "go depth 5")[-1] == "bestmove c5a5"


def test_an_endless_search_says_that_it_is_ready_and_ends_at_stop():
    from games.engine.protocol import Session

    commands, said = SimpleQueue(), SimpleQueue()
    session = Thread(target=Session(said.put).run, args=[iter(commands.get, None)])
    session.start()
    commands.put("go infinite")
    assert said.get(timeout=PATIENCE_S).startswith("info")
    commands.put("isready")
    while (line := said.get(timeout=PATIENCE_S)) != "readyok":
        assert line.startswith("info")
    time.sleep(0.05)
    commands.put("stop")
    while not said.get(timeout=PATIENCE_S).startswith("bestmove"):
        pass
    commands.put("quit")
    session.join(PATIENCE_S)
    assert not session.is_alive()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("castle", "no command"),
        ("setoption name Variant", "Write:"),
        ("setoption name Variant value tabula", "takes one of"),
        ("setoption name Threads value 0", "whole number"),
        ("setoption name Colour value red", "The options"),
        ("setoption name Network value no-such-file", "No such file"),
        (f"setoption name Network value {__file__}", "not a network"),
        ("position", "Write:"),
        ("position fen /7/ attackers", "squares"),
        ("position fen /3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/ white", "attackers"),
        ("position startpos moves d2e2 d2e2", "cannot be played"),
        ("position startpos moves z99z1", "cannot be played"),
        ("go movetime", "Write:"),
        ("go movetime -5", "whole number"),
        ("go depth 0", "whole number"),
        (f"go nodes {10**30}", "whole number"),
        ("go ponder 1", "Write:"),
        ("go btime 1000", "wtime"),
        ("setoption name Switches value [1]", "JSON"),
        ('setoption name Switches value {"wings": true}', "wings"),
    ],
)
def test_a_bad_command_gets_one_line_and_changes_nothing(command, cause):
    error, *_, best = answers(BRANDUBH, f"position startpos moves {' '.join(ESCAPE[:-1])}", command, "go depth 1")
    assert error.startswith("error ")
    assert cause in error
    assert "\n" not in error
    assert best in ("bestmove a2a1", "bestmove a2a7")


def test_quit_does_not_wait_for_a_long_search():
    assert answers("go movetime 100000000", "quit")[-1].startswith("bestmove")


def test_a_finished_game_has_no_best_move():
    said = answers(BRANDUBH, f"position startpos moves {' '.join(ESCAPE)}", "go movetime 10")
    assert said == ["info string The game is over: king_escaped", "bestmove (none)"]


@pytest.mark.parametrize("options", [[], ["setoption name Level value apprentice"]])
def test_no_time_at_all_still_gives_a_legal_move(options):
    best = answers(BRANDUBH, *options, "go movetime 0")[-1]
    play(get_variant("brandubh").rules, dashed(best.split()[1:]))


def test_perft_counts_moves():
    assert field(answers(BRANDUBH, "go perft 2")[0], "nodes") == "960"


def test_switches_change_the_rules():
    said = answers(BRANDUBH, 'setoption name Switches value {"attacker_range": 1}', "go perft 1")
    assert field(said[0], "nodes") == "16"


def test_a_clock_gives_a_move_a_small_share_of_the_movers_own_time():
    from games.engine.protocol.clock import limits_of
    from games.engine.tafl.board import ATTACKERS, DEFENDERS

    clocks = {"wtime": 600_000, "btime": 1_000, "winc": 0, "binc": 5_000}
    assert 20 < limits_of(clocks, DEFENDERS, 0).deadline < 60
    assert 0 < limits_of(clocks, ATTACKERS, 0).deadline < 0.3  # The increment comes only after the move.
    assert answers(BRANDUBH, "go wtime 0 btime 0")[-1] != "bestmove (none)"
