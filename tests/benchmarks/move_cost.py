"""What one move costs the servers, early and late in a quiet game: uv run python -m tests.benchmarks.move_cost"""

import random
import sys
import time
from contextlib import ExitStack

import psutil

from games.rules import get_variant
from tests.boards import play, quiet_game
from tests.rig.program import seated
from tests.rig.services import Postgres
from tests.rig.site import Site

VARIANT = "copenhagen"  # The 11x11 variant with the most to check.
RULES = get_variant(VARIANT).rules
MOVES = quiet_game(RULES, 199, random.Random(1))
TURNS = (10, 199)
BATCHES, GAMES_A_BATCH = 5, 100

COPY = """
from games.play.models import Game, Move, Seat, new_game_id
game = Game.objects.get(pk={game_id!r})
seats, moves = list(game.seats.all()), list(game.moves.all())
for _ in range({count}):
    game.pk = new_game_id()
    game.save(force_insert=True)
    for row in seats + moves:
        row.pk, row.game = None, game
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(moves)
    print(game.pk)
"""


def prepare(site, servers, turn):
    """Many copies of one game, each about to have its `turn`th move."""
    game_id, *players = seated(servers[0], servers[-1], variant=VARIANT, clock={"initial_s": 10800, "increment_s": 5})
    for ply, move in enumerate(MOVES[: turn - 1]):
        players[ply % 2].act(game_id, "move", move=move, turn_id=ply)
    return players, site.shell(COPY.format(game_id=game_id, count=BATCHES * GAMES_A_BATCH)).split()


def cpu_s(servers):
    return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in servers)


def batch_cpu_s(servers, players, game_ids, turn):
    with ExitStack() as stack:
        games = [[stack.enter_context(player.watch(game_id)) for player in players] for game_id in game_ids]
        for lines in games:
            for line in lines:
                line.next()
        time.sleep(1.5)  # Lets the news of everyone's arrival settle.
        before = cpu_s(servers)
        for lines in games:
            lines[(turn - 1) % 2].send("move", move=MOVES[turn - 1], turn_id=turn - 1, think_ms=0)
            for line in lines:
                line.until(ply=turn)
        return cpu_s(servers) - before


def server_ms(postgres, server_count):
    with Site(postgres) as site:
        servers = [site.serve() for _ in range(server_count)]
        prepared = {turn: prepare(site, servers, turn) for turn in TURNS}
        spent_s = dict.fromkeys(TURNS, 0)
        # In turns, so that a change in the machine's speed falls on both alike.
        for batch in range(BATCHES):
            for turn, (players, game_ids) in prepared.items():
                spent_s[turn] += batch_cpu_s(servers, players, game_ids[batch::BATCHES], turn)
    return [1000 * spent_s[turn] / (BATCHES * GAMES_A_BATCH) for turn in TURNS]


def rules_ms(turn, repeats=2000):
    """Everything that a move asks of the rules, from the stored state to the next one's legal moves."""
    stored = RULES.dump_state(play(RULES, MOVES[: turn - 1]))
    started = time.process_time()
    for _ in range(repeats):
        state = RULES.load_state(stored)
        move = RULES.parse_move(state, MOVES[turn - 1])
        RULES.captures(state, move)
        state = RULES.apply(state, move)
        [RULES.format_move(legal) for legal in RULES.turn(state).moves]
        RULES.marks(state)
        RULES.dump_state(state)
    return 1000 * (time.process_time() - started) / repeats


def main():
    postgres, met = Postgres(), True
    setups = {"Embedded": (None, 1), "Postgres, one server": (postgres, 1), "Postgres, two servers": (postgres, 2)}
    try:
        for name, setup in setups.items():
            early, late = server_ms(*setup)
            share = max(rules_ms(turn) / cost for turn, cost in zip(TURNS, (early, late), strict=True))
            print(f"{name}: 10th {early:.2f} ms, 199th {late:.2f} ms, ratio {late / early:.2f}, rules {share:.0%}")
            met &= late / early <= 1.3 and share < 1 / 3
    finally:
        postgres.close()
    sys.exit(0 if met else "A target is missed: the ratio may be 1.3, and the rules' share a third.")


if __name__ == "__main__":
    main()
