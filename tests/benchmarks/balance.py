"""Which side wins each tafl variant when Master plays itself: uv run python -m tests.benchmarks.balance"""

import argparse
from collections import Counter
from random import Random

from games.engine.cache import use_cache
from games.engine.levels import LEVELS
from tests.rig.engine import ENGINE_CACHE

GAMES, NODES = 100, 5_000
# Chance adds up to so much to each move's score, so that no two games are alike.
OPENING_TURNS, OPENING_NOISE = 6, 100


def play(rules, rng):
    # Importing is what compiles, so the cache must be chosen first.
    from games.engine.tafl.choice import searcher_for
    from games.engine.tafl.game import Game
    from games.engine.tafl.searcher import Limits
    from games.engine.weights import network_for

    game, turns = Game(rules), 0
    searchers = [searcher_for(LEVELS["master"], network_for(rules)) for _side in rules.sides]
    while not (outcome := game.outcome()):
        searcher = searchers[game.board.side]
        searcher.begin(game.board, rng, OPENING_NOISE if turns < OPENING_TURNS else LEVELS["master"].noise)
        searcher.run(game.board, Limits(nodes=NODES), proves=False)
        game.play(searcher.best_move())
        turns += 1
    return outcome.winner, turns


def main():
    use_cache(ENGINE_CACHE)
    from games.engine.protocol.session import TAFL

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", choices=TAFL)
    for key in parser.parse_args().variant or TAFL:
        winners, turns = zip(*(play(TAFL[key], Random(seed)) for seed in range(GAMES)), strict=True)
        wins = Counter(winners)
        tally = f"attackers {wins['attackers']}, defenders {wins['defenders']}, drawn {wins[None]}"
        print(f"{key}: {tally}; {sum(turns) / GAMES:.0f} turns a game", flush=True)


if __name__ == "__main__":
    main()
