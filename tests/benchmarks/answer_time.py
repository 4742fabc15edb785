"""How long people wait for Master, alone and as a class: uv run python -m tests.benchmarks.answer_time"""

import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.rig.program import Program
from tests.rig.services import Postgres
from tests.rig.site import Site
from tests.rig.waiting import until

MOVES_EACH = 6
LONGEST_WAIT_S = {1: 3, 30: 6}  # By the number of games on the one worker.


def pupil(server, seed):
    """Replies at once, which is harder on the worker than any class."""
    program, rng, waits = Program(server), random.Random(seed), []
    with program.watch(program.create(variant="hnefatafl", opponent="master")) as line:
        state = line.next()
        while len(waits) < MOVES_EACH and state["legal"]:
            sent = time.monotonic()
            line.send("move", move=rng.choice(state["legal"]), turn_id=state["turn_id"])
            state = line.until(ply=state["ply"] + 2)
            waits.append(time.monotonic() - sent)
    return waits


def measure(name, postgres):
    met = True
    with Site(postgres) as site:
        server = site.serve(workers=1)
        observer = Program(server)
        until(lambda: observer.get("engine")["status"] == "ready", 300)
        for games, longest_s in LONGEST_WAIT_S.items():
            with ThreadPoolExecutor(games) as threads:
                waits = [wait for each in threads.map(pupil, [server] * games, range(games)) for wait in each]
            print(f"{name}, {games} at once: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
            met &= max(waits) <= longest_s
    return met


def main():
    postgres = Postgres()
    try:
        met = [measure("Embedded", None), measure("Postgres and Redis", postgres)]
    finally:
        postgres.close()
    sys.exit(0 if all(met) else f"A target is missed: {LONGEST_WAIT_S}")


if __name__ == "__main__":
    main()
