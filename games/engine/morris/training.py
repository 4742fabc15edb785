"""Trains the network for morris in generations of self-play, which are kept in a folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from games.engine.morris.board import HAS_POINT, MEN, POINTS
from games.engine.morris.network import (
    FEATURES,
    INPUTS,
    PHASES,
    Evaluator,
    Network,
    list_inputs,
    load_network,
    save_network,
)
from games.engine.morris.selfplay import play
from games.engine.tafl.intrinsics import non_negative
from games.engine.tafl.jit import Array, Floats, Record, compiled
from games.engine.tafl.layers import FIRST, ONE, SECOND, WEIGHT_SCALE
from games.rules.morris.boards import NINE

_BATCH = 2048
_FIRST_RATE, _LAST_RATE, _WARMUP_STEPS = 2e-3, 3e-5, 100
_DECAY = 0.02
_LARGEST = {"first": 2.0, "second": 7.0, "output": 7.0}  # To keep the quantised sums within their bits.
_POINT_NAMES = "".join(map(chr, range(ord("A"), ord("A") + POINTS)))
# Where men go, by symmetry, and then by the place and the value of a byte of men.
_IMAGES = np.array(
    [HAS_POINT @ [1 << image.index(name) for name in _POINT_NAMES] for image in NINE.images(_POINT_NAMES)]
)


class _Batch(Record):
    sides: Annotated[Array, (_BATCH, 2)]
    flying: Annotated[Array, _BATCH]
    phases: Annotated[Array, _BATCH]
    inputs: Annotated[Array, (_BATCH, INPUTS)]
    sums: Annotated[Floats, (_BATCH, FIRST)]  # Of the first layer, and then their gradients.
    first: Annotated[Floats, (FEATURES, FIRST)]
    gradient: Annotated[Floats, (FEATURES, FIRST)]


@compiled
def _sum_first_layer(batch: _Batch, evaluator: Evaluator) -> None:
    for index in range(_BATCH):
        evaluator.flying = batch.flying[index] > 0
        batch.phases[index] = list_inputs(evaluator, batch.sides[index, 0], batch.sides[index, 1])
        for unit in range(FIRST):
            batch.sums[index, unit] = 0
        for listed in range(INPUTS):
            feature = batch.inputs[index, listed] = non_negative(evaluator.inputs[listed])
            for unit in range(FIRST):
                batch.sums[index, unit] += batch.first[feature, unit]


@compiled
def _add_gradients(batch: _Batch) -> None:
    for index in range(_BATCH):
        for listed in range(INPUTS):
            feature = non_negative(batch.inputs[index, listed])
            for unit in range(FIRST):
                batch.gradient[feature, unit] += batch.sums[index, unit]


class Trainer:
    """Each position goes through the later layers of all phases at once, and only its own phase's output counts."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._batch, self._evaluator = rng, _Batch.zeroed(), Evaluator.zeroed()
        self._batch.first[:] = rng.normal(0.01, 0.06, (FEATURES, FIRST))
        self._layers: dict[str, Any] = {
            "first": self._batch.first,
            "second": rng.normal(0, 0.1, (FIRST, PHASES * SECOND)).astype(np.float32),
            "second_biases": np.full(PHASES * SECOND, 0.3, np.float32),
            "output": rng.normal(0, 0.1, (PHASES, SECOND)).astype(np.float32),
            "output_biases": np.zeros(PHASES, np.float32),
        }
        self._moments = {name: np.zeros((2, *layer.shape), np.float32) for name, layer in self._layers.items()}

    def gradients(self, samples: NDArray[np.void]) -> tuple[dict[str, Any], float]:
        """Of the cross-entropy, with each position in a random symmetry. Also the mean square error."""
        batch, layers = self._batch, self._layers
        symmetries = self._rng.integers(len(_IMAGES), size=_BATCH)
        for index, side in enumerate((samples["own"], samples["enemy"])):
            batch.sides[:, index] = sum(_IMAGES[symmetries, n, side >> 8 * n & 255] for n in range(3)) | side & ~MEN
        batch.flying[:], batch.gradient[:] = samples["flying"], 0
        _sum_first_layer(batch, self._evaluator)
        first, in_phase = batch.sums.clip(0, 1), np.eye(PHASES, dtype=np.float32)[batch.phases]
        second = np.maximum(first @ layers["second"] + layers["second_biases"], 0)
        outputs = np.einsum("bpu,pu->bp", second.reshape(_BATCH, PHASES, SECOND), layers["output"])
        errors = 0.5 + 0.5 * np.tanh(((outputs + layers["output_biases"]) * in_phase).sum(1) / 2) - samples["label"]
        by_output = in_phase * errors[:, None] / _BATCH
        by_unit = by_output.repeat(SECOND, axis=1)
        by_second = by_unit * layers["output"].ravel() * (second > 0)
        np.multiply(by_second @ layers["second"].T, first == batch.sums, out=batch.sums)
        _add_gradients(batch)
        gradients = {
            "first": batch.gradient,
            "second": first.T @ by_second,
            "second_biases": by_second.sum(0),
            "output": (by_unit * second).sum(0).reshape(PHASES, SECOND),
            "output_biases": by_output.sum(0),
        }
        return gradients, float((errors**2).mean())

    def fit(self, samples: NDArray[np.void], positions: int) -> float:
        """Learns from so many, by AdamW. Returns the root mean square error of the last tenth."""
        steps, errors = max(positions // _BATCH, 1), []
        for step in range(1, steps + 1):
            gradients, error = self.gradients(samples[self._rng.integers(len(samples), size=_BATCH)])
            errors.append(error)
            rate = (_FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * step / steps) * min(step / _WARMUP_STEPS, 1)
            for name, layer in self._layers.items():
                (momentum, variance), gradient = self._moments[name], gradients[name] + 1e-16  # Denormals are slow.
                momentum += 0.1 * (gradient - momentum)
                variance += 0.001 * (gradient * gradient - variance)
                layer -= rate * (momentum / (np.sqrt(variance / (1 - 0.999**step)) + 1e-8) + _DECAY * layer)
                layer.clip(-_LARGEST.get(name, 30), _LARGEST.get(name, 30), out=layer)
        return float(np.sqrt(np.mean(errors[-max(steps // 10, 1) :])))

    def _scales(self, network: Network) -> list[tuple[Any, Any, int]]:
        """Each layer quantised, the same in floating point, and the factor between them."""
        layers = self._layers
        second = layers["second"].reshape(FIRST // 2, 2, PHASES, SECOND).transpose(2, 0, 3, 1)
        return [
            (network.first, layers["first"], ONE),
            (network.second, second, WEIGHT_SCALE),
            (network.second_biases, layers["second_biases"], ONE * WEIGHT_SCALE),
            (network.output, layers["output"], WEIGHT_SCALE),
            (network.output_biases, layers["output_biases"], ONE * WEIGHT_SCALE),
        ]

    def as_network(self) -> Network:
        network = Network.zeroed()
        for quantised, exact, scale in self._scales(network):
            quantised[:] = (exact * scale).round().reshape(quantised.shape)
        return network

    def start_from(self, network: Network) -> None:
        for quantised, exact, scale in self._scales(network):
            exact[:] = quantised.reshape(exact.shape) / scale


def add_generations(
    folder: Path, start: Path | None, *, generations: int, positions: int, nodes: int, window: int, reuse: int
) -> Iterator[tuple[Path, float]]:
    """Goes on from the last network in the folder, and yields each new one with its error."""
    folder.mkdir(parents=True, exist_ok=True)
    done = sorted(folder.glob("morris-[0-9][0-9][0-9].npz"))
    latest = done[-1] if done else start
    finished = int(done[-1].stem.removeprefix("morris-")) if done else 0
    for generation in range(finished + 1, generations + 1):
        trainer = Trainer(np.random.default_rng(generation))
        if latest:
            trainer.start_from(load_network(latest))
        np.save(folder / f"positions-{generation:03}.npy", play(trainer.as_network(), positions, nodes, generation))
        samples = np.concatenate([np.load(path) for path in sorted(folder.glob("positions-*.npy"))[-window:]])
        error = trainer.fit(samples, positions * reuse)
        save_network(trainer.as_network(), folder / "draft.npz")
        latest = (folder / "draft.npz").replace(folder / f"morris-{generation:03}.npz")
        yield latest, error
