"""Profiles of 100 and of 10,000 games among 100,000: uv run python -m tests.benchmarks.long_history"""

import statistics
import sys
import time

from tests.rig.program import http_client
from tests.rig.services import Postgres
from tests.rig.site import Site

LOADS = 60

# One real rated game is copied, and each profile gets the totals and the chart of its length.
FILL = """
import copy, random
from django.db import connection
from games.play.models import Game, Seat, new_game_id
from games.ratings.actions import recount
from tests.games.play.match import member, won
rng = random.Random(1)
veteran, novice, *others = (member(name) for name in ["Veteran", "Novice", *(f"Other{n}" for n in range(500))])
model = won(veteran, others[0], rated=True).table
won(novice, others[0], rated=True)
firsts = [veteran] * 9_999 + [novice] * 99
firsts += [None] * (100_000 - 2 - len(firsts))
rng.shuffle(firsts)
games, seats = [], []
for first in firsts:
    pair = rng.sample([first, rng.choice(others)] if first else others, 2)
    games.append(copy.copy(model.game))
    games[-1].pk = new_game_id()
    for side, player, opponent in zip(model.seats, pair, reversed(pair)):
        seats.append(Seat(game=games[-1], side=side, player=player, opponent=opponent, rating_change=5))
Game.objects.bulk_create(games, 1000)
Seat.objects.bulk_create(seats, 1000)
recount(veteran, novice)
connection.cursor().execute("ANALYZE")
for player, points in [(veteran, 200), (novice, 101)]:
    player.ratings.update(chart=[[1_700_000_000 + 86400 * n, rng.randint(1400, 1700)] for n in range(points)])
    print(player.seats.order_by("pk")[20].pk)
"""


def measure(name, postgres):
    with Site(postgres) as site:
        server = site.serve()
        cursors = site.shell(FILL).split()
        paths = [
            f"/players/{player}{query}"
            for player, cursor in zip(["Veteran", "Novice"], cursors, strict=True)
            for query in ("", f"?cursor={cursor}")
        ]
        times = {path: [] for path in paths}
        with http_client(server.url) as browser:
            for path in paths * LOADS:
                started = time.perf_counter()
                page = browser.get(path).text
                times[path].append(1000 * (time.perf_counter() - started))
                assert page.count('class="card') == 21
                assert ('rel="next"' in page) != ("cursor" in path)
    long_first, long_last, short_first, short_last = (statistics.median(times[path]) for path in paths)
    print(f"{name}, first page: {long_first:.0f} ms for 10,000 games, {short_first:.0f} ms for 100")
    print(f"{name}, last page: {long_last:.0f} ms for 10,000 games, {short_last:.0f} ms for 100")
    return max(long_first, long_last) <= 2 * min(short_first, short_last)


def main():
    postgres = Postgres()
    try:
        met = [measure("Embedded", None), measure("Postgres", postgres)]
    finally:
        postgres.close()
    sys.exit(0 if all(met) else "A long profile took over twice the time of a short one.")


if __name__ == "__main__":
    main()
