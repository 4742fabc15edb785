import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.engine.families import engine_for
from games.engine.levels import LEVELS
from games.engine.weight_files import SHIPPED
from games.rules import Outcome, get_variant

pytestmark = pytest.mark.usefixtures("compiled_engine")

VARIANTS = ["nine-mens-morris", "nine-mens-morris-flying"]


@pytest.fixture(scope="module")
def scores(compiled_engine):
    """The engine's own evaluation of samples, as shares of the point."""
    from games.engine.morris.network import SCORE_PER_LOGIT, Evaluator, evaluate
    from games.engine.tafl.jit import address_of, compiled

    @compiled
    def score(evaluator: Evaluator, own: int, enemy: int) -> int:
        return evaluate(evaluator, own, enemy)

    def of(network, samples):
        evaluator, logits = Evaluator.zeroed(), []
        evaluator.network = address_of(network)
        for own, enemy, evaluator.flying, _ in samples.tolist():
            logits.append(score(evaluator, own, enemy) / SCORE_PER_LOGIT)
        return 1 / (1 + np.exp(-np.array(logits)))

    return of


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_search_lists_the_same_turns_as_the_rules(variant):
    from games.engine.morris.board import TURN_MASK, side_of
    from games.engine.morris.network import shipped_network
    from games.engine.morris.search import Searcher
    from games.engine.morris.selfplay import count_turns, key_after

    def sides(state):
        return side_of(state.own, state.own_hand), side_of(state.enemy, state.enemy_hand)

    rules, rng, mills = get_variant(variant).rules, Random(1), 0
    guide = engine_for(rules).guide(rules, LEVELS["journeyman"].general)
    searcher = Searcher(shipped_network(), flying=rules.flying)
    for _ in range(20):
        state = rules.start()
        while not isinstance(rules.turn(state), Outcome):
            turns = searcher.search.turns[0, : count_turns(searcher.search, *sides(state))] & TURN_MASK
            listed = sorted(divmod(key_after(*sides(state), turn), 1 << 28) for turn in turns)
            expected = guide.turns(state)
            assert listed == sorted(sides(guide.after(state, turn)) for turn in expected), rules.dump_state(state)
            mills += len(expected[0]) > 1
            state = guide.after(state, rng.choice(expected[:3]))
    assert mills > 100


def test_a_new_network_learns_its_labels_and_the_engine_reads_it_as_the_trainer_does(scores):
    from games.engine.morris.network import shipped_network
    from games.engine.morris.selfplay import play
    from games.engine.morris.training import Trainer

    samples, unseen = play(shipped_network(), 20_000, 100, seed=1), play(shipped_network(), 2_000, 100, seed=2)
    trainer = Trainer(np.random.default_rng(1))
    trainer.fit(samples, 600_000)
    found = scores(trainer.as_network(), unseen)
    assert np.corrcoef(found, unseen["label"])[0, 1] > 0.7

    unseen["label"] = found
    assert trainer.fit(unseen, 1) < 0.04  # Not exactly, since the trainer turns the board.


def test_a_run_that_is_resumed_ends_as_one_that_was_not(tmp_path):
    from games.engine.morris.training import add_generations

    def train(name, generations):
        small = {"positions": 500, "nodes": 50, "window": 2, "reuse": 20}
        return [path for path, _ in add_generations(tmp_path / name, None, generations=generations, **small)]

    train("resumed", 1)
    (resumed,), (_, whole) = train("resumed", 2), train("whole", 2)
    with np.load(resumed) as first, np.load(whole) as second:
        assert all(np.array_equal(first[layer], second[layer]) for layer in first)


@pytest.mark.parametrize("name", ["tabula.npz", "all.npz"])
def test_another_games_network_is_refused_by_name(name):
    from games.engine.morris.network import load_network

    with pytest.raises(ValueError, match=re.escape(name)):
        load_network(SHIPPED / name)


@pytest.mark.parametrize("variant", VARIANTS)
def test_master_finishes_off_a_weaker_opponent_with_either_side(variant):
    rules, master = get_variant(variant).rules, LEVELS["master"]
    quick = replace(master, general=replace(master.general, nodes=1_000))
    for seed, (side, other) in enumerate([rules.sides, rules.sides[::-1]] * 2):
        _, outcome = engine_for(rules).play_out(rules, {side: quick, other: LEVELS["journeyman"]}, Random(seed))
        assert outcome.winner == side


def test_self_play_with_a_single_node_still_plays_only_legal_turns():
    from games.engine.morris.board import MEN
    from games.engine.morris.network import shipped_network
    from games.engine.morris.selfplay import play

    samples = play(shipped_network(), 5_000, 1, seed=1)
    assert not (samples["own"] & samples["enemy"] & MEN).any()
    men = np.bitwise_count(samples["own"] & MEN) + (samples["own"] >> 24)
    assert set(men) == set(range(3, 10))
