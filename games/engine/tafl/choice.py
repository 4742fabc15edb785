"""Chooses a move as one of the levels would."""

from random import Random

from games.engine.levels import Level
from games.engine.tafl.board import ATTACKERS
from games.engine.tafl.game import Game
from games.engine.tafl.network import Network
from games.engine.tafl.root import glance
from games.engine.tafl.searcher import WITH_HUNCHES, WITHOUT_HUNCHES, Limits, Searcher

# How far behind the computer must be to seek a draw: six attackers by hand, or about 40% by a network.
_CONTEMPT, _LEARNED_CONTEMPT = 600, 80


def searcher_for(level: Level, network: Network | None) -> Searcher:
    if not level.is_expert:
        return Searcher(None, None, contempt=_CONTEMPT, slots=1 << 16)
    if network is None:
        return Searcher(None, WITHOUT_HUNCHES, contempt=_CONTEMPT)
    return Searcher(network, WITH_HUNCHES, contempt=_LEARNED_CONTEMPT)


def choose(game: Game, searcher: Searcher, level: Level, deadline: float | None, rng: Random) -> str:
    if game.outcome():
        raise ValueError("The game is over.")
    board = game.board
    searcher.begin(board, rng, level.noise)
    is_rash = rng.random() < (level.rash_attack if board.side == ATTACKERS else level.rash_defence)
    if is_rash or searcher.search.count == 1:
        glance(board, searcher.search, is_rash)
    else:
        searcher.run(board, Limits(nodes=level.nodes, depth=level.depth, deadline=deadline), proves=level.is_expert)
    return searcher.best_move()
