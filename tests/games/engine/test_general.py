"""The general search, and the guides' own copies of the rules."""

from dataclasses import replace
from itertools import islice, pairwise
from math import inf
from random import Random

import pytest

from games.engine.families import engine_for
from games.engine.general import search
from games.engine.general.guide import Guide
from games.engine.general.morris import without_past
from games.engine.general.search import WIN, Search
from games.engine.general.solved import solution
from games.engine.levels import LEVELS, Effort
from games.engine.player import choose_turn
from games.rules import VARIANTS, Chance, Choice, IllegalMove, Outcome, get_variant
from games.rules.tafl import Tafl
from tests.benchmarks.matches import Game, a_tenth_of, at_random
from tests.benchmarks.move_counts import whole_turns
from tests.games.rules import test_halatafl as halatafl
from tests.games.rules import test_morris as morris
from tests.games.rules import test_tabula as tabula

GAMES = {key: variant.rules for key, variant in VARIANTS.items() if not isinstance(variant.rules, Tafl)}
QUICK = {name: a_tenth_of(level) for name, level in LEVELS.items() if "." not in name}
SEEDS = range(6)
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
every_level = pytest.mark.parametrize("level", QUICK.values(), ids=QUICK)


pytestmark = pytest.mark.usefixtures("compiled_engine")  # Master's search of nine men's morris is compiled.


def random_game(rules, seed):
    """The game after each step, from its start to its end."""
    game = Game(rules, rules.start(), Random(seed))
    yield game
    while not isinstance(turn := rules.turn(game.state), Outcome):
        game.play(rules.format_move(game.rng.choice(turn.throws if isinstance(turn, Chance) else turn.moves)))
        yield game


def can_choose(game):
    turn = game.rules.turn(game.state)
    return isinstance(turn, Choice) and not turn.forced


def guide_of(rules):
    return engine_for(rules).guide(rules, LEVELS["journeyman"].general)


def choices(rules, moves, level, **options):
    return {" ".join(choose_turn(rules, moves, level, seed=seed, **options)) for seed in SEEDS}


class PlainGuide(Guide):
    def evaluate(self, state):
        return 0


def ends_by_the_rules(rules, state):
    if not rules.has_dice:
        return set(whole_turns(rules, state))
    plain = PlainGuide(rules)
    return {plain.after(state, turn) for turn in plain.turns(state)}


@every_game
def test_a_guide_finds_the_same_turns_as_the_rules(rules):
    guide = guide_of(rules)
    for seed in range(2):
        for game in filter(can_choose, islice(random_game(rules, seed), seed, 300, 3 if rules.has_dice else 1)):
            ends = {turn: guide.after(game.state, turn) for turn in guide.turns(game.state)}
            assert set(ends.values()) == ends_by_the_rules(rules, game.state), rules.dump_state(game.state)
            assert set(ends.values()) >= {guide.after(game.state, turn) for turn in guide.replies(game.state)}
            for turn, end in islice(ends.items(), 60):
                copy = Game(rules, game.state, game.rng)
                for move in guide.moves(game.state, turn):
                    copy.play(rules.format_move(move))
                assert end in (copy.state, getattr(copy.state, "handed_over", lambda: None)())


@every_game
def test_a_guide_sees_the_same_endings_as_the_rules(rules):
    hasty = rules if rules.has_dice else rules.customise({"repetition_limit": 2, "quiet_limit": 12})
    for house_rules in (rules, hasty):
        guide = guide_of(house_rules)
        for seed in range(8):
            for game in random_game(house_rules, seed):
                turn = house_rules.turn(game.state)
                assert guide.ending(game.state) == (turn if isinstance(turn, Outcome) else None)


@every_game
@every_level
def test_finishes_its_turn_from_any_step_and_goes_no_further(rules, level):
    for game in filter(can_choose, islice(random_game(rules, 3), 0, 150, 7)):
        side, copy = rules.side_to_move(game.state), Game(rules, game.state, game.rng)
        for step in choose_turn(rules, game.moves, level, seed=len(game.moves)):
            assert can_choose(copy)
            assert rules.side_to_move(copy.state) == side
            copy.play(step)
        assert not can_choose(copy) or rules.side_to_move(copy.state) != side


LAST_MEN = """
    .  .  .  .  .  .  | .  .  .  .  .  B1
    .  .  .  .  .  .  | W1 .  .  .  W1 .
"""
WINS = {
    "a mill": (morris.set_up(morris.ALL_IN_A_MILL), []),
    "a block": (morris.set_up(morris.NEARLY_BLOCKED), []),
    "the first mill": (morris.set_up(morris.SMALL, variant=morris.THREE), []),
    "a chain": (halatafl.set_up(halatafl.CHAIN.replace("+ R R . R R +", "+ R . . R R +")), []),
    "the rest of a chain": (halatafl.set_up(halatafl.CHAIN.replace("+ R R . R R +", "+ R . . R R +")), ["b2-b4"]),
    "bearing off": (tabula.set_up(LAST_MEN), ["4,2,2"]),
}


@every_level
@pytest.mark.parametrize("max_seconds", [None, 0])
@pytest.mark.parametrize(("rules", "moves"), WINS.values(), ids=WINS)
def test_takes_a_win_however_little_time_it_has(rules, moves, level, max_seconds):
    for turn in choices(rules, moves, level, max_seconds=max_seconds):
        assert rules.turn(tabula.play(rules, " ".join([*moves, turn]))).winner == "white"


def test_master_blocks_a_mill():
    board = """
        B-----B-----.
        | .---.---. |
        | | .-.-. | |
        .-.-.   .-.-.
        | | .-.-W | |
        | W---.---. |
        .-----.-----.
    """
    assert choices(morris.set_up(board, "7 7"), [], QUICK["master"]) == {"g7"}


def test_master_takes_two_men_in_one_chain():
    assert choices(halatafl.set_up(halatafl.CHAIN), [], QUICK["master"]) == {"b2-b4 b4-d4 d4-d2"}


def test_master_takes_a_man_who_is_nearly_off():
    board = """
        .  .  .  .  .  .  | .  B1 .  .  .  W2
        .  .  .  .  .  .  | W2 W2 W2 W2 W2 .
    """
    assert all("-20" in turn for turn in choices(tabula.set_up(board), ["6,4,1"], LEVELS["master"]))


def test_a_forced_pass_is_left_to_the_caller():
    rules = tabula.set_up(tabula.WALL)
    assert choices(rules, ["6,6,1"], QUICK["master"]) == {"24-23"}


def test_master_draws_by_repetition_only_when_behind():
    board = """
        B-----B-----.
        | .---.---B |
        | | B-.-. | |
        .-.-.   .-.-.
        | | .-.-W | |
        | B---.---. |
        W-----.-----W
    """
    white_first = ["e3-e4", "c5-c4", "e4-e3", "c4-c5"] * 2
    black_first = ["c5-c4", "e3-e4", "c4-c5", "e4-e3"] * 2
    assert choices(morris.set_up(board, turn="black"), black_first[:-1], QUICK["master"]) == {"e4-e3"}
    assert "c4-c5" not in choices(morris.set_up(board), white_first[:-1], QUICK["master"])


def minimax(guide, root, state, depth, ply=1):
    rules, turn = guide.rules, guide.rules.turn(state)
    if isinstance(turn, Outcome):
        return {None: -((-1) ** ply) * guide.contempt, rules.side_to_move(state): WIN - ply}.get(turn.winner, ply - WIN)
    if depth == 0:
        return guide.evaluate(state) + (-1) ** ply * (guide.progress(state) - guide.progress(root))
    if isinstance(turn, Chance):
        scores = [minimax(guide, root, rules.apply(state, throw), depth, ply) for throw in turn.throws]
        return sum(score * weight for score, weight in zip(scores, turn.weights, strict=True)) / sum(turn.weights)
    return max(-minimax(guide, root, guide.after(state, way), depth - 1, ply + 1) for way in guide.replies(state))


@every_game
def test_pruning_changes_no_score(rules):
    guide = guide_of(rules)
    for game in islice(random_game(rules, 4), 0, 90, 18):
        deepening = Search(guide, game.state)
        for depth in range(2 if rules.has_dice else 3):
            assert deepening.score(game.state, depth) == pytest.approx(minimax(guide, game.state, game.state, depth))


@every_game
@every_level
def test_a_seed_fixes_the_game_and_other_seeds_vary_it(rules, level):
    def opening(seed):
        game = Game(rules, rules.start(), Random(0))
        while len(game.moves) < (200 if rules.has_dice else 12) and not isinstance(
            turn := rules.turn(game.state), Outcome
        ):
            if isinstance(turn, Chance):
                steps = [rules.format_move(game.rng.choice(turn.throws))]
            else:
                steps = at_random(game, turn) if turn.forced else choose_turn(rules, game.moves, level, seed=seed)
            for step in steps:
                game.play(step)
        return tuple(game.moves)

    assert opening(0) == opening(0)
    assert len(set(map(opening, SEEDS))) > 1


def test_time_stops_a_search_that_nodes_would_not():
    endless = replace(LEVELS["master"], general=Effort(nodes=10**15, depth=100, noise=0))
    assert choose_turn(GAMES["nine-mens-morris"], [], endless, max_seconds=0.02)


def test_nodes_stop_a_search_that_time_would_not():
    rules = GAMES["nine-mens-morris"]
    with pytest.raises(search.OutOfBudget):
        Search(guide_of(rules), rules.start(), nodes=500, deadline=inf).score(rules.start(), 30)


@pytest.mark.parametrize("variant", ["nine-mens-morris", "nine-mens-morris-flying"])
def test_the_compiled_search_of_morris_sees_the_same_short_wins_as_the_rules(variant):
    rules, wins = GAMES[variant], 0
    compiled, plain = engine_for(rules).guide(rules, LEVELS["master"].general), guide_of(rules)
    for seed in range(12):
        states = [game.state for game in random_game(rules, seed) if not game.state.removing]
        for root, state in list(pairwise(states))[-12:]:
            truth = minimax(plain, root, state, 2)
            score = compiled.scorer(root, inf, inf).score(state, 2)
            if abs(truth) > search.DECIDED and rules.repetitions(state) < 2:
                wins += 1
                assert score == truth, rules.dump_state(state)
    assert wins >= 12


def test_three_mens_morris_is_a_draw_after_every_opening():
    rules = GAMES["three-mens-morris"]
    assert len(solution()) == 5_466
    assert {solution()[without_past(state)] for state in whole_turns(rules, rules.start())} == {0}


@pytest.mark.parametrize(
    ("switches", "position"), [({"flying": True}, None), ({"first_mill_wins": False}, None), ({}, "WW....... 1 3")]
)
def test_master_plays_three_mens_morris_that_the_solution_does_not_cover(switches, position):
    rules = GAMES["three-mens-morris"].customise(switches, position, "black")
    assert choose_turn(rules, [], QUICK["master"])


def test_a_tafl_turn_is_one_move():
    rules, level = get_variant("brandubh").rules, LEVELS["journeyman"]
    [move] = choose_turn(rules, ["d2-e2"], level, seed=1)
    assert rules.parse_move(rules.apply(rules.start(), rules.parse_move(rules.start(), "d2-e2")), move)


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [
        (morris.set_up(morris.NEARLY_BLOCKED), ["f4-g4"], "over"),
        (tabula.set_up(tabula.WALL), [], "nothing to choose"),
        (tabula.set_up(tabula.WALL), ["6,3,3"], "nothing to choose"),
    ],
)
def test_refuses_when_there_is_nothing_to_choose(rules, moves, reason):
    with pytest.raises(ValueError, match=reason):
        choose_turn(rules, moves, QUICK["apprentice"])


@pytest.mark.parametrize("move", ["c3-c2", "b1-a1", "c5-c4", "c3-c5", "e2-e4", "stop", ""])
def test_refuses_a_game_with_an_illegal_move(move):
    with pytest.raises(IllegalMove):
        choose_turn(halatafl.set_up(halatafl.SCATTERED), [move], QUICK["apprentice"])
