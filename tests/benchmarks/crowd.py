"""200 seekers arrive together on two servers: uv run python -m tests.benchmarks.crowd"""

import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.rig.program import Program
from tests.rig.services import Postgres
from tests.rig.site import Site

SEEKERS = 200


def seeker(program, together):
    with program.lobby() as line:
        line.next()
        together.wait(60)
        started = time.monotonic()
        line.send("seek", variants=["hnefatafl"], clocks=[{"initial_s": 600, "increment_s": 5}], rated=False)
        return line.until("paired")["game"], time.monotonic() - started


def main():
    postgres = Postgres()
    try:
        with Site(postgres) as site, ThreadPoolExecutor(SEEKERS) as threads:
            servers = site.serve(), site.serve()
            programs = [Program(servers[index % 2]) for index in range(SEEKERS)]
            game_ids, waits = zip(*threads.map(seeker, programs, [threading.Barrier(SEEKERS)] * SEEKERS), strict=True)
            stored = int(site.shell("from games.play.models import Game; print(Game.objects.count())"))
    finally:
        postgres.close()
    told = Counter(game_ids)
    print(f"{stored} games stored, {len(told)} announced; the last seeker waited {max(waits):.1f} s")
    is_exact = stored == len(told) == SEEKERS // 2 and set(told.values()) == {2}
    sys.exit(0 if is_exact else "The seekers did not make exactly half as many games.")


if __name__ == "__main__":
    main()
