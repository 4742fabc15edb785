"""A training run: generations of self-play and training, kept in a folder so that it can be resumed."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from games.engine.tafl.board import ATTACKERS, DEFENDERS
from games.engine.tafl.features import BANDS
from games.engine.tafl.network import Network
from games.engine.training.house_rules import draw_rules
from games.engine.training.minibatch import EACH_SIDE, POSITIONS
from games.engine.training.samples import Corpus, Samples, joined, load_corpus, load_format_1, save_corpus
from games.engine.training.selfplay import Chunk, play_chunk
from games.engine.training.trainer import Trainer
from games.engine.weights import load_network, save_network
from games.rules.tafl import Tafl

_POSITIONS_PER_CHUNK = 1_000
_FIRST_RATE, _LAST_RATE = 1.5e-3, 5e-5
_WARMUP_STEPS = 50


@dataclass(frozen=True, kw_only=True)
class Plan:
    positions: int  # Played in each generation.
    nodes: int  # Searched for each move.
    window: int  # The generations whose positions are learned from.
    reuse: int  # Positions learned for each one played.
    threads: int = 1


@dataclass(frozen=True)
class Report:
    generation: int
    games: int
    attackers_share: float  # Of the games that were won.
    value_loss: float
    policy_loss: float


class TrainingRun:
    def __init__(self, rules: Tafl | None, folder: Path, start: Path | None = None) -> None:
        """With no rules, it trains for all. It begins with the network in `start`, or the hand-written evaluation."""
        self._rules, self._folder, self._start = rules, folder, start

    @property
    def generations(self) -> int:
        """How many are finished. A generation writes its network last."""
        return len(list(self._folder.glob("network-*.npz")))

    def _path(self, kind: str, generation: int) -> Path:
        return self._folder / f"{kind}-{generation:03}.npz"

    def latest(self) -> Path | None:
        return self._path("network", self.generations) if self.generations else self._start

    def add_generation(self, plan: Plan, advance: Callable[[float], None]) -> Report:
        """Calls `advance` with each share of the self-play as it is finished."""
        self._folder.mkdir(parents=True, exist_ok=True)
        generation, winners = self.generations + 1, Counter[int]()
        latest = self.latest()
        network = load_network(latest, self._rules.board.size if self._rules else BANDS) if latest else None
        chunks = []
        for corpus, chunk_winners in self._play(plan, generation, network):
            chunks.append(corpus)
            winners.update(chunk_winners)
            advance(min(plan.positions, _POSITIONS_PER_CHUNK) / plan.positions)
        save_corpus(joined(chunks), self._path("samples", generation))

        rng, window = np.random.default_rng(generation), range(max(generation - plan.window, 0) + 1, generation + 1)
        corpus = joined([self._corpus(earlier) for earlier in window])
        trainer, checkpoint = Trainer(corpus.rules, rng), self._path("trainer", generation - 1)
        if checkpoint.exists():
            trainer.load(checkpoint)
        elif network is not None:
            trainer.start_from(network)
        losses = fit(trainer, corpus.samples, max(plan.positions * plan.reuse // POSITIONS, 1), rng)

        trainer.save(self._path("trainer", generation))
        save_network(trainer.as_network(), self._folder / "draft.npz")
        (self._folder / "draft.npz").replace(self._path("network", generation))
        checkpoint.unlink(missing_ok=True)
        share = winners[ATTACKERS] / max(winners[ATTACKERS] + winners[DEFENDERS], 1)
        return Report(generation, winners.total(), share, *losses)

    def _corpus(self, generation: int) -> Corpus:
        path = self._path("samples", generation)
        return (
            load_format_1(path.with_suffix(".npy"), self._rules)
            if self._rules and not path.exists()
            else load_corpus(path)
        )

    def _play(self, plan: Plan, generation: int, network: Network | None) -> Iterator[tuple[Corpus, list[int]]]:
        size = min(plan.positions, _POSITIONS_PER_CHUNK)
        seeds = range(generation << 20, (generation << 20) + plan.positions // size)
        chunks = [Chunk(self._rules or draw_rules(Random(seed)), network, size, plan.nodes, seed) for seed in seeds]
        threads = ThreadPoolExecutor(plan.threads)
        try:
            yield from threads.map(play_chunk, chunks)
        finally:
            threads.shutdown(cancel_futures=True)


def fit(trainer: Trainer, samples: Samples, steps: int, rng: np.random.Generator) -> tuple[float, float]:
    """Returns the mean losses of the last tenth of the steps."""
    by_side = [np.flatnonzero(samples["side"] == side) for side in (ATTACKERS, DEFENDERS)]
    losses = []
    for step in range(steps):
        trainer.load_batch(samples.take(np.concatenate([rng.choice(indices, EACH_SIDE) for indices in by_side])))
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * step / steps
        losses.append(trainer.step(rate * min((step + 1) / _WARMUP_STEPS, 1)))
    value_loss, policy_loss = np.mean(losses[-max(steps // 10, 1) :], axis=0)
    return float(value_loss), float(policy_loss)
