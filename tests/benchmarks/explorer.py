"""How the explorer and the search answer as a site grows, and what building their index costs live games.

HNEFATAFL_REAL_GAMES=FOLDER uv run python -m tests.benchmarks.explorer [--postgres] [--answers-only]
"""

import json
import os
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path

from tests.benchmarks.background_work import move_waits_ms
from tests.rig.program import Program
from tests.rig.services import Postgres
from tests.rig.site import Site
from tests.rig.waiting import until

SIZES, MOST = (10_000, 100_000), 1.5
_IN_THE_SITE = "from tests.benchmarks.explorer_site import *; "


def build_beside_play(site):
    """The index of the real games is built again, as after an upgrade. Gives a move's wait, as a ratio."""
    server = site.serve()
    program = Program(server)

    def state():
        return json.loads(site.shell(f"{_IN_THE_SITE}print_state()"))

    quiet_ms, whole = move_waits_ms(program), state()
    server.stop()
    site.shell(f"{_IN_THE_SITE}unlist_all()")
    server.start()
    until(lambda: state()["listed"], 120)
    busy_ms = move_waits_ms(program)
    server.kill()
    left = state()["queued"]
    assert 0 < left < whole["listed"], "The build was not under way."
    server.start()
    started = time.monotonic()
    until(lambda: time.sleep(2) or not program.post("explorer", variant="copenhagen")["indexing"], 900)
    assert state() == whole, "The build did not resume whole."
    print(f"Killed with {left} games to go, the build ended {time.monotonic() - started:.0f} s after the restart.")
    server.stop()
    return busy_ms / quiet_ms


def main():
    archive = Path(os.environ["HNEFATAFL_REAL_GAMES"], "copenhagen.csv")
    with (
        closing(Postgres()) if "--postgres" in sys.argv else nullcontext() as postgres,
        Site(postgres, warm_engine=False, HNEFATAFL_RATE_LIMITS="off") as site,
    ):
        site.add_members("Host")
        site.run("import_games", str(archive), "--player", "Host", "--archive").check_returncode()
        print(f"The index of the real games: {site.shell(f'{_IN_THE_SITE}print_bytes_a_game()').strip()} bytes a game.")
        ratios = {} if "--answers-only" in sys.argv else {"a live move, during the build": build_beside_play(site)}
        small, large = (json.loads(site.shell(f"{_IN_THE_SITE}grow_to({size}); print_times()")) for size in SIZES)
    for name, ms in small.items():
        ratios[f"{name}, {ms:.1f} and {large[name]:.1f} ms"] = large[name] / ms
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f}")
    sys.exit(0 if max(ratios.values()) <= MOST else f"A ratio is over {MOST}.")


if __name__ == "__main__":
    main()
