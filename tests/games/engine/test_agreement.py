"""The engine has its own copy of the rules. These games hold it to the real ones."""

from collections import Counter
from random import Random

import pytest

from games.rules import VARIANTS, Outcome, get_variant
from games.rules.tafl import Tafl
from games.rules.tafl.squares import Move
from tests.boards import quiet_game
from tests.games.engine.positions import random_rules, set_up, shown

pytestmark = pytest.mark.usefixtures("compiled_engine")

TAFL_VARIANTS = [key for key, variant in VARIANTS.items() if isinstance(variant.rules, Tafl)]


def pick(rules, state, legal, played, rng, dithering):
    """Favours captures, and with `dithering` moves straight back, which leads to repetition."""
    if len(played) >= 2 and isinstance(played[-2], Move) and rng.random() < dithering:
        back = Move(played[-2].target, played[-2].origin)
        if back in legal:
            return back
    tried = rng.sample(legal, min(len(legal), 8))
    return max(tried, key=lambda move: len(rules.captures(state, move)))


def play_both(rules, rng, turns):
    """Plays one game on both boards, comparing them after each move. Gives its ending, if it has one."""
    from games.engine.tafl.game import Game

    game, state, played = Game(rules), rules.start(), []
    dithering = rng.choice([0, 0, 0.9])
    for _ in range(turns):
        turn = rules.turn(state)
        assert game.position() == state.position, shown(rules, map(str, played))
        assert game.outcome() == (turn if isinstance(turn, Outcome) else None), shown(rules, map(str, played))
        if isinstance(turn, Outcome):
            return turn.reason
        assert sorted(game.legal_moves()) == sorted(map(str, turn.moves)), shown(rules, map(str, played))
        played.append(pick(rules, state, turn.moves, played, rng, dithering))
        state = rules.apply(state, played[-1])
        game.play(str(played[-1]))
    return None


def test_these_tests_run_with_bounds_checks():
    from games.engine.tafl.board import MAX_PLY
    from games.engine.tafl.game import Game
    from games.engine.tafl.moves import list_moves

    with pytest.raises(IndexError):
        list_moves(Game(get_variant("brandubh").rules).board, MAX_PLY)


@pytest.mark.parametrize("variant", TAFL_VARIANTS)
def test_games_from_the_start(variant):
    for seed in range(8):
        play_both(get_variant(variant).rules, Random(seed), turns=400)


def test_games_under_house_rules_from_any_position():
    rngs = map(Random, range(4000))
    endings = Counter(play_both(random_rules(rng), rng, turns=24) for rng in rngs)
    del endings[None]
    assert len(endings) == 7, endings
    assert min(endings.values()) >= 10, endings


def with_officers(rules, rng):
    """Some soldiers become commanders and knights, and jumps and runs are switched on."""
    letters = {"t": "tttttc", "T": "TTTTN"}
    position = "".join(rng.choice(letters.get(letter, letter)) for letter in rules.position)
    switches = {name: rng.random() < 0.7 for name in ("berserk", "king_jumps")}
    return rules.customise(switches, position, rules.first)


def test_games_with_jumps_and_runs_from_any_position():
    rngs = map(Random, range(1500))
    endings = Counter(play_both(with_officers(random_rules(rng), rng), rng, turns=24) for rng in rngs)
    assert len(endings) >= 7, endings


@pytest.mark.parametrize("seed", range(40))
def test_shieldwalls_of_any_length(seed):
    from games.engine.tafl.game import Game

    rng = Random(seed)
    ours, theirs, turn = rng.choice([("t", "T", "attackers"), ("T", "t", "defenders")])
    ranks = [["."] * 11 for _ in range(11)]
    start = rng.randint(1, 7)
    end = rng.randint(start + 1, 9)
    ranks[0][start - 1] = ours if start > 1 else "."
    for file in range(start, end):
        ranks[0][file], ranks[1][file] = theirs, ours
    ranks[3][end] = ours
    # The king stands in the row, faces it, closes it, or is far away.
    rank, file = rng.choice([(0, start), (1, start), (3, end), (8, 8)])
    ranks[rank][file] = "K"
    ranks[9][3] = ours
    board = "\n".join(" ".join(rank) for rank in reversed(ranks))
    rules = set_up("copenhagen", board, turn, king_armed=rng.random() < 0.7, exit_fort=False)
    if seed % 2:  # One man is yet to face the row.
        ranks[1][start], ranks[0][end], ranks[4][start] = ".", ours, ours
        ranks[8][8] = "K" if not any("K" in rank for rank in ranks) else ranks[8][8]
        board = "\n".join(" ".join(rank) for rank in reversed(ranks))
        rules = set_up("copenhagen", board, turn, exit_fort=False, shieldwall_front=True)
    for move in rules.turn(rules.start()).moves:
        assert Game(rules, [str(move)]).position() == rules.apply(rules.start(), move).position, board


def test_the_longest_stretch_without_a_capture_is_a_draw():
    from games.engine.tafl.game import Game

    rules = get_variant("hnefatafl").rules
    moves = quiet_game(rules, 199, Random(1))
    game = Game(rules, moves)
    assert game.outcome() is None
    endings = {Game(rules, [*moves, move]).outcome() for move in game.legal_moves()[:20]}
    assert Outcome(None, "quiet_limit") in endings
