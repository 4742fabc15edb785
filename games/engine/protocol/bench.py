"""A fixed search. Its count of nodes is the same on every machine, so it shows that a refactoring changed nothing."""

from random import Random

from games.engine.levels import LEVELS
from games.engine.tafl.choice import searcher_for
from games.engine.tafl.game import Game
from games.engine.tafl.searcher import Limits
from games.engine.weights import network_for
from games.rules.tafl import variants

_RULES = (variants.COPENHAGEN, variants.HNEFATAFL, variants.BRANDUBH, variants.TABLUT, variants.SAXON_13)
_TURNS, _DEPTH = 6, 7


def count_nodes() -> int:
    nodes = 0
    for rules in _RULES:
        game, rng, searcher = Game(rules), Random(1), searcher_for(LEVELS["master"], network_for(rules))
        for _ in range(_TURNS):
            searcher.begin(game.board)
            searcher.run(game.board, Limits(depth=_DEPTH))
            nodes += searcher.nodes
            moves = sorted(game.legal_moves())
            game.play(moves[int(rng.random() * len(moves))])  # Python promises only `random()` to stay the same.
            if game.outcome():
                break
    return nodes
