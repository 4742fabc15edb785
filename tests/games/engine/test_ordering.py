"""The order in which the search tries moves."""

from functools import cache
from random import Random

import pytest

from games.rules import get_variant
from tests.games.engine.positions import random_rules, shown

pytestmark = pytest.mark.usefixtures("compiled_engine")


@cache
def picker():
    from games.engine.tafl.board import Board
    from games.engine.tafl.jit import compiled
    from games.engine.tafl.ordering import list_ranked, pick_next
    from games.engine.tafl.state import Search

    @compiled
    def pick(board: Board, search: Search, is_first: bool, table_move: int) -> int:
        if is_first:
            list_ranked(board, search, 0)
        return pick_next(board, search, 0, table_move)

    return pick


def picked(game, searcher, table_move=0):
    """Each move with its priority, in the order of trying."""
    from games.engine.tafl.board import MOVE_BITS, MOVE_MASK
    from games.engine.tafl.ordering import NONE_LEFT

    moves = []
    while (ranked := picker()(game.board, searcher.search, not moves, table_move)) != NONE_LEFT:
        moves.append((ranked >> MOVE_BITS, ranked & MOVE_MASK))
    return moves


def begun(rules, moves=(), has_network=True):
    from games.engine.tafl.game import Game
    from games.engine.tafl.searcher import Searcher
    from games.engine.weights import network_for

    game, searcher = Game(rules, moves), Searcher(network_for(rules) if has_network else None)
    searcher.begin(game.board)
    return game, searcher


@pytest.mark.parametrize("has_network", [True, False])
def test_every_move_but_the_tables_is_picked_once_and_the_best_first(has_network):
    rng, checked = Random(1), 0
    for rules in [get_variant("berserk").rules, *(random_rules(rng) for _ in range(150))]:
        game, searcher = begun(rules, has_network=has_network)
        legal = searcher.search.moves[: searcher.search.count].tolist()
        if game.outcome() or len(legal) < 3:
            continue
        plain = {move: priority for priority, move in picked(game, searcher)}
        searcher.search.killers[0] = killers = rng.sample(legal, 2)
        table_move = rng.choice([killers[0], rng.choice(legal)])

        expected = [(plain[move] + 350 * (move in killers), move) for move in legal if move != table_move]
        assert picked(game, searcher, table_move) == sorted(expected, reverse=True), shown(rules, [])
        checked += 1
    assert checked > 50


def test_the_order_does_not_depend_on_the_position_that_was_scored_last():
    from games.engine.tafl.root import sort_statically

    rules = get_variant("copenhagen").rules
    game, fresh = begun(rules, ["d1-d3", "e5-e2"])
    other, used = begun(rules)
    sort_statically(other.board, used.search)
    used.begin(game.board)

    assert picked(game, used) == picked(game, fresh)
