"""What only Master has: the networks, and a search that passes moves over."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.engine.levels import LEVELS
from games.engine.player import choose_turn
from games.rules import Choice, Outcome, get_variant
from games.rules.tafl import ATTACKERS, DEFENDERS
from games.rules.tafl.squares import Move
from tests.games.engine.escapes import escapes_in_two, generated, stoppers
from tests.games.engine.positions import choose_move, shown

pytestmark = pytest.mark.usefixtures("compiled_engine")

MASTER = replace(LEVELS["master"], nodes=3_000)


def test_the_fixed_search_visits_the_same_nodes():
    from games.engine.protocol.bench import count_nodes

    # Change the number only with a change that is meant to alter the search or a network.
    assert count_nodes() == 293_117


@pytest.mark.parametrize("right_moves", [escapes_in_two, stoppers])
def test_escapes_are_found_and_stopped(right_moves):
    for rules, played, right in islice(generated(right_moves, Random(1)), 25):
        assert choose_move(rules, played, MASTER, seed=1) in right, shown(rules, played)


def loses_at_once(rules, state, move):
    after = rules.apply(state, move)
    ends = [rules.turn(after)]
    if isinstance(ends[0], Choice):
        ends = [rules.turn(rules.apply(after, reply)) for reply in ends[0].moves]
    return any(isinstance(end, Outcome) and end.winner == ATTACKERS for end in ends)


@pytest.mark.parametrize("variant", ["copenhagen", "brandubh"])
def test_the_defenders_never_repeat_into_a_loss_while_another_move_holds(variant):
    from games.engine.tafl.choice import searcher_for
    from games.engine.tafl.game import Game
    from games.engine.tafl.searcher import Limits
    from games.engine.weights import network_for

    rules, tempted = get_variant(variant).rules, 0
    for seed in range(4):
        # Against attackers who move back and forth, with a table that remembers when that was harmless.
        rng, searcher = Random(seed), searcher_for(MASTER, network_for(rules))
        game, state, played = Game(rules), rules.start(), []
        while isinstance(turn := rules.turn(state), Choice) and len(played) < 20:
            move = Move(played[-2].target, played[-2].origin) if len(played) > 5 else None
            move = move if move in turn.moves else rng.choice(turn.moves)
            if turn.side == DEFENDERS:
                searcher.begin(game.board)
                searcher.run(game.board, Limits(nodes=MASTER.nodes))
                if loses_at_once(rules, state, move):
                    tempted += 1
                    chosen = rules.parse_move(state, searcher.best_move())
                    is_hopeless = all(loses_at_once(rules, state, other) for other in turn.moves)
                    assert is_hopeless or not loses_at_once(rules, state, chosen), shown(rules, map(str, played))
                    break
            state, played = rules.apply(state, move), [*played, move]
            game.play(str(move))
    assert tempted >= 2


def test_an_updated_accumulator_equals_a_refreshed_one():
    from games.engine.tafl.board import Board
    from games.engine.tafl.jit import compiled
    from games.engine.tafl.network import refresh_accumulator, update_accumulator
    from games.engine.tafl.state import Search
    from games.engine.tafl.turns import make

    @compiled
    def sum_both_ways(board: Board, search: Search, move: int) -> None:
        make(board, move)
        update_accumulator(board, search, 1)
        refresh_accumulator(board, search, 2)

    for variant in ("copenhagen", "brandubh", "tablut", "berserk", "saxon-19"):
        compare_sums(variant, sum_both_ways)


def compare_sums(variant, sum_both_ways):
    from games.engine.tafl.choice import searcher_for
    from games.engine.tafl.game import Game
    from games.engine.weights import network_for

    rules, rng, captures = get_variant(variant).rules, Random(1), 0
    searcher = searcher_for(MASTER, network_for(rules))
    for _ in range(20):
        board = (game := Game(rules)).board
        for _ in range(150):
            searcher.begin(board)
            men = board.men.sum()
            sum_both_ways(board, searcher.search, rng.choice(searcher.search.moves[: searcher.search.count]))
            if game.outcome():
                break
            captures += board.men.sum() < men
            assert (searcher.search.accumulators[1] == searcher.search.accumulators[2]).all(), variant
    assert captures > 10


def test_a_specialist_serves_any_start_and_the_general_network_any_house_rules():
    from games.engine.weights import network_for

    rules = get_variant("copenhagen").rules
    ranks = ["1ttttttttt1", *["t" * 11] * 3, "11", "TTTT1K1TTTT", *["T" * 11] * 4, "11"]
    crowded = rules.customise(position="/".join(ranks))
    assert network_for(crowded) is network_for(rules)
    assert choose_move(crowded, [], MASTER) in map(str, crowded.turn(crowded.start()).moves)
    general = network_for(get_variant("saxon-19").rules)
    assert network_for(rules.customise({"king_armed": False})) is general is not network_for(rules)


def test_the_networks_are_all_used_and_small():
    from games.engine.weights import GENERAL, SHIPPED, SPECIALIST_OF

    files = list(SHIPPED.iterdir())
    assert {file.stem for file in files} == {GENERAL, "morris", "tabula", *SPECIALIST_OF.values()}
    assert sum(file.stat().st_size for file in files) < 5_000_000


def test_a_run_in_berserk_is_played_to_its_end_as_one_turn():
    rules, rng, longest = get_variant("berserk").rules, Random(1), 0
    for _ in range(5):
        state, played = rules.start(), []
        while isinstance(turn := rules.turn(state), Choice):
            steps = (
                choose_turn(rules, played, MASTER, seed=1) if turn.side == ATTACKERS else [str(rng.choice(turn.moves))]
            )
            for step in steps:
                assert rules.side_to_move(state) == turn.side
                state = rules.apply(state, rules.parse_move(state, step))
            played, longest = played + steps, max(longest, len(steps))
            assert turn.side == DEFENDERS or getattr(rules.turn(state), "side", DEFENDERS) == DEFENDERS
    assert longest > 1
