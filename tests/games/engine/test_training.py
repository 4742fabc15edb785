import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from games.rules import get_variant
from tests.boards import drawn
from tests.rig.engine import lend_cache

pytestmark = pytest.mark.usefixtures("compiled_engine")

RULES = get_variant("brandubh").rules


@pytest.fixture(scope="module")
def samples(compiled_engine):
    from games.engine.training.selfplay import Chunk, play_chunk

    return play_chunk(Chunk(RULES, None, 3000, 200, seed=1))[0].samples


def minibatch_of(samples):
    from games.engine.training.minibatch import EACH_SIDE

    return np.concatenate([samples[samples["side"] == side][:EACH_SIDE] for side in (0, 1)])


def trained(samples, steps):
    from games.engine.training.run import fit
    from games.engine.training.trainer import Trainer

    trainer = Trainer([RULES], np.random.default_rng(1))
    return trainer, fit(trainer, samples, steps, np.random.default_rng(2))


def game_at(sample, turn=lambda cells: cells):
    from games.engine.tafl import board as codes
    from games.engine.tafl.game import Game

    attackers, defenders = sample["ranks"][:2, :7, None] >> codes.MARGIN + np.arange(7) & 1
    cells = np.where(attackers, "t", np.where(defenders, "T", "."))
    cells[tuple(np.array(divmod(sample["king"], codes.STRIDE)) - codes.MARGIN)] = "K"
    drawing = "\n".join(map(" ".join, turn(cells)[::-1]))
    return Game(RULES.customise(position=drawn(drawing), turn=RULES.sides[sample["side"]]))


def test_a_game_ends_with_labels_that_favour_its_winner(samples):
    # A game's rows run from its last move back.
    assert samples["chance"][0] > 0.9
    assert samples["chance"][1] < 0.2
    assert 0.3 < samples["is_quiet"].mean() < 0.95


def test_the_gradients_are_the_slopes_of_the_loss(samples):
    from games.engine.training.trainer import POLICY_WEIGHT

    trainer, _ = trained(samples, 20)
    trainer.load_batch(minibatch_of(samples))
    gradients = trainer.gradients()[0]
    king_row = trainer.batch.features[0, 0]
    users = (trainer.batch.features[:, :4] == king_row).any(axis=1)
    checked = [(trainer.layers[name], gradient) for name, gradient in gradients.items()]
    for weights, gradient in [*checked, (trainer.batch.weights[king_row], trainer.batch.sum_gradients[users].sum(0))]:
        step, losses = 0.003 * gradient / np.linalg.norm(gradient), []
        for change in (step, -2 * step):
            weights += change
            _, value_loss, policy_loss = trainer.gradients()
            losses.append(value_loss + POLICY_WEIGHT * policy_loss)
        weights += step
        assert (losses[0] - losses[1]) / 0.006 == pytest.approx(np.linalg.norm(gradient), rel=0.1)


def test_training_lowers_both_losses(samples):
    (_, before), (_, after) = trained(samples, 1), trained(samples, 150)
    assert after[0] < 0.9 * before[0]
    assert after[1] < 0.95 * before[1]


def test_the_engines_quantised_network_agrees_with_the_trainer_in_any_symmetry(samples):
    from games.engine.tafl.board import Board
    from games.engine.tafl.jit import compiled
    from games.engine.tafl.network import SCORE_PER_LOGIT, static_eval
    from games.engine.tafl.searcher import Searcher
    from games.engine.tafl.state import Search
    from games.engine.training.minibatch import POSITIONS

    @compiled
    def score(board: Board, search: Search) -> int:
        return static_eval(board, search, 0)

    trainer, _ = trained(samples, 150)
    batch = minibatch_of(samples)
    trainer.load_batch(batch)
    _, _, logits = trainer.forward()
    searcher = Searcher(trainer.as_network())
    for index in Random(1).sample(range(POSITIONS), 60):
        symmetry = trainer.batch.symmetries[index]

        def turn(cells, symmetry=symmetry):
            cells = cells[:: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
            return cells.T if symmetry & 4 else cells

        board = game_at(batch[index], turn).board
        searcher.begin(board)
        assert score(board, searcher.search) / SCORE_PER_LOGIT == pytest.approx(logits.flat[index], abs=0.15)


def test_the_search_tries_first_the_moves_that_the_policy_has_learned(samples):
    from games.engine.tafl.root import sort_statically
    from games.engine.tafl.searcher import Searcher

    def hits(steps):
        searcher, found = Searcher(trained(samples, steps)[0].as_network()), 0
        for sample in samples[::15]:
            searcher.begin(board := game_at(sample).board)
            sort_statically(board, searcher.search)
            found += sample["move"] in searcher.search.moves[:2]
        return found

    assert hits(300) > 1.5 * hits(1)


def test_a_run_that_is_resumed_ends_as_one_that_was_not(tmp_path):
    from games.engine.training.run import Plan, TrainingRun

    small = Plan(positions=600, nodes=200, window=2, reuse=4)
    whole = TrainingRun(RULES, tmp_path / "whole")
    for _ in range(2):
        whole.add_generation(small, lambda share: None)
        TrainingRun(RULES, tmp_path / "resumed").add_generation(small, lambda share: None)
    with np.load(whole.latest()) as first, np.load(TrainingRun(RULES, tmp_path / "resumed").latest()) as second:
        assert whole.generations == 2
        assert all(np.array_equal(first[layer], second[layer]) for layer in first)


def test_one_command_generates_trains_and_tests(tmp_path):
    lend_cache(tmp_path)

    def train(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "hnefatafl_site", "train", *map(str, arguments)],
            capture_output=True,
            text=True,
            env=os.environ | {"HNEFATAFL_DATA_DIR": str(tmp_path)},
        )

    small = ["--generations", 1, "--positions", 600, "--nodes", 200, "--test-pairs", 1]
    done = train("brandubh", tmp_path / "run", *small)
    assert done.returncode == 0, done.stderr
    assert "Generation 1:" in done.stdout
    assert f"Testing {tmp_path / 'run' / 'network-001.npz'}" in done.stdout
    assert "Generation 1:" in train("all", tmp_path / "all", *small).stdout
    assert f"Wrote {tmp_path / 'morris' / 'morris-001.npz'}" in train("morris", tmp_path / "morris", *small).stdout


def test_tabulas_network_learns_from_its_own_games_that_the_lead_in_the_race_counts():
    from games.engine.tabula.training import first_network, trained

    rules, network = get_variant("tabula").rules, trained(first_network(), 1_500, 0, seed=1)
    start = rules.start()
    ahead = rules.customise(position="6:5,5:5,4:5 in:15 white").start()
    assert network.logit(ahead.own, start.enemy) > 1 > abs(network.logit(start.own, start.enemy))
