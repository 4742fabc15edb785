"""Trains a network in floating point. Its dense layers are small enough for NumPy."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from games.engine.tafl.features import NOTHING
from games.engine.tafl.game import Game
from games.engine.tafl.jit import Floats, address_of
from games.engine.tafl.layers import FIRST, ONE, SECOND, WEIGHT_SCALE
from games.engine.tafl.network import Network
from games.engine.tafl.policy import POLICY_PER_LOGIT, POLICY_SCALE
from games.engine.training.minibatch import (
    EACH_SIDE,
    OUTPUTS,
    POSITIONS,
    Minibatch,
    adamw_step,
    backpropagate,
    compare_policies,
    read_positions,
    sum_first_layer,
)
from games.engine.training.samples import Samples
from games.rules.tafl import Tafl

POLICY_WEIGHT = 0.04  # In the loss. Small, since both heads share the first layer and the value matters more.
_DECAY = 0.02
_TYPICAL_VARIANCE = 1e-8
_LARGEST = {"second": 7.0, "output": 7.0, "policy": 30.0}
_SPARSE = ("weights", "momentum", "variance")


class Trainer:
    def __init__(self, rules: Sequence[Tafl], rng: np.random.Generator) -> None:
        """A sample names its rules by their index. Their special squares must be symmetrical."""
        self._boards, self._rng, self.batch = [Game(each).board for each in rules], rng, Minibatch.zeroed()
        self._addresses = np.array([address_of(board) for board in self._boards])
        self.batch.weights[:] = rng.normal(0.003, 0.03, self.batch.weights.shape)
        self.batch.weights[NOTHING] = 0
        shapes = {
            "second": ((2, FIRST, SECOND), 0.1),
            "second_biases": ((2, 1, SECOND), 0.01),
            "output": ((2, SECOND, 1), 0.3),
            "output_biases": ((2, 1, 1), 0),
            "policy": ((2, FIRST, OUTPUTS), 0.01),
            "policy_biases": ((2, 1, OUTPUTS), 0),
        }
        self.layers = {name: rng.normal(0, size, shape).astype(np.float32) for name, (shape, size) in shapes.items()}
        self.layers["second_biases"] += 0.3
        self._moments = {name: np.zeros((2, *layer.shape), np.float32) for name, layer in self.layers.items()}

    def load_batch(self, samples: Samples) -> None:
        """Takes the positions of one minibatch, each in one of its eight symmetries."""
        batch = self.batch
        batch.boards[:], batch.played[:] = self._addresses[samples["rules"]], samples["move"]
        batch.ranks[:], batch.kings[:] = samples["ranks"], samples["king"]
        batch.symmetries[:] = self._rng.integers(8, size=POSITIONS)
        read_positions(batch)
        self._chances = samples["chance"].reshape(2, EACH_SIDE, 1)
        self._is_quiet = samples["is_quiet"].reshape(2, EACH_SIDE, 1)

    def forward(self) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers, and the logits of winning. Also fills the batch's `outputs`."""
        layers = self.layers
        sum_first_layer(self.batch)
        first = self.batch.sums.clip(0, 1).reshape(2, EACH_SIDE, FIRST)
        second = np.maximum(first @ layers["second"] + layers["second_biases"], 0)
        outputs = np.matmul(first, layers["policy"], out=self.batch.outputs.reshape(2, EACH_SIDE, OUTPUTS))
        outputs += layers["policy_biases"]
        return first, second, second @ layers["output"] + layers["output_biases"]

    def gradients(self) -> tuple[dict[str, Floats], float, float]:
        """The dense layers' gradients, and the value's and policy's cross-entropies. Also fills `sum_gradients`."""
        first, second, logits = self.forward()
        value_loss = ((np.logaddexp(0, logits) - self._chances * logits) * self._is_quiet).sum() / POSITIONS
        policy_loss = compare_policies(self.batch) / POSITIONS

        by_logit = (0.5 + 0.5 * np.tanh(logits / 2) - self._chances) * self._is_quiet / np.float32(POSITIONS)
        by_second = by_logit * self.layers["output"].mT * (second > 0)
        by_policy = self.batch.output_gradients.reshape(2, EACH_SIDE, OUTPUTS)
        by_policy *= POLICY_WEIGHT / POSITIONS
        by_first = by_second @ self.layers["second"].mT + by_policy @ self.layers["policy"].mT
        np.multiply(by_first, (first > 0) & (first < 1), out=self.batch.sum_gradients.reshape(by_first.shape))
        gradients = {
            "second": first.mT @ by_second,
            "second_biases": by_second.sum(1, keepdims=True),
            "output": second.mT @ by_logit,
            "output_biases": by_logit.sum(1, keepdims=True),
            "policy": first.mT @ by_policy,
            "policy_biases": by_policy.sum(1, keepdims=True),
        }
        return gradients, float(value_loss), float(policy_loss)

    def step(self, rate: float) -> tuple[float, float]:
        """One step of AdamW on the loaded minibatch. Returns its losses from before the step."""
        gradients, *losses = self.gradients()
        backpropagate(self.batch)
        adamw_step(self.batch, rate, _DECAY)
        for name, gradient in gradients.items():
            layer, (momentum, variance) = self.layers[name], self._moments[name]
            momentum += 0.1 * (gradient + 1e-16 - momentum)
            variance += 0.001 * (gradient * gradient + 1e-20 - variance)
            layer -= (3 * rate if name.startswith("policy") else rate) * momentum / (np.sqrt(variance) + 1e-8)
            layer.clip(-_LARGEST.get(name, 30), _LARGEST.get(name, 30), out=layer)
        return losses[0], losses[1]

    def _scales(self, network: Network) -> list[tuple[Any, Floats, float]]:
        """Each layer quantised, the same in floating point, and the factor between them."""
        layers = self.layers
        return [
            (network.first, self.batch.weights, ONE),
            (network.second, layers["second"].reshape(2, FIRST // 2, 2, SECOND).mT, WEIGHT_SCALE),
            (network.second_biases, layers["second_biases"], ONE * WEIGHT_SCALE),
            (network.output, layers["output"], WEIGHT_SCALE),
            (network.output_biases, layers["output_biases"], ONE * WEIGHT_SCALE),
            (network.policy, layers["policy"], POLICY_SCALE),
            (network.policy_biases, layers["policy_biases"], POLICY_PER_LOGIT),
        ]

    def as_network(self) -> Network:
        network = Network.zeroed()
        for quantised, exact, scale in self._scales(network):
            quantised[:] = (exact * scale).round().reshape(quantised.shape)
        return network

    def start_from(self, network: Network) -> None:
        for quantised, exact, scale in self._scales(network):
            exact[:] = quantised.reshape(exact.shape) / scale
        # With a variance of zero, Adam's first steps would be thirty times too long.
        self.batch.variance[:] = _TYPICAL_VARIANCE
        for moments in self._moments.values():
            moments[1] = _TYPICAL_VARIANCE

    def _checkpoint(self) -> dict[str, Any]:
        arrays = {name: getattr(self.batch, name) for name in _SPARSE} | self.layers
        return arrays | {f"{name}_moments": both for name, both in self._moments.items()}

    def save(self, path: Path) -> None:
        np.savez(path, **self._checkpoint())

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            for name, array in self._checkpoint().items():
                array[:] = saved[name]
