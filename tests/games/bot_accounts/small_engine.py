"""An engine that plays at random, or that fails in the way that its argument names."""

import random
import sys
import time
from pathlib import Path

from games.rules import get_variant

RULES = get_variant("brandubh").rules


def best_move(moves):
    state = RULES.start()
    for move in moves:
        state = RULES.apply(state, RULES.parse_move(state, move))
    return str(random.Random(len(moves)).choice(sorted(RULES.turn(state).moves))).replace("-", "")


def main(fault="", once=None):
    """With `once`, the name of a file, it fails only until that file exists."""
    moves = []
    for command, *words in map(str.split, sys.stdin):
        if command == "position":
            moves = words[2:]
        elif command == "go" and fault and not (once and Path(once).exists()):
            if once:
                Path(once).touch()
            {"crash": sys.exit, "hang": lambda: time.sleep(600), "illegal": lambda: print("bestmove a1a1")}[fault]()
        elif command == "go":
            print(f"bestmove {best_move(moves)}")
        elif command in ("uci", "isready"):
            print("id name Small\nuciok" if command == "uci" else "readyok")
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
