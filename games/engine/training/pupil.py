"""A network in floating point, and how it learns. Its dense layers are small enough for NumPy."""

from pathlib import Path
from typing import Any

import numpy as np

from games.engine.tafl.board import Board
from games.engine.tafl.features import NOTHING, PLACES
from games.engine.tafl.jit import Floats
from games.engine.tafl.network import HUNCH_A_LOGIT, HUNCH_SCALE, Network
from games.engine.tafl.neurons import FIRST, ONE, SECOND, WEIGHT_SCALE
from games.engine.training.lessons import EACH_SIDE, POSITIONS, Lesson, add_up, correct, read_positions, share_blame
from games.engine.training.selfplay import Samples

HUNCH_WEIGHT = 0.04  # In the loss. The hunches share the first layer, and must not crowd the score out of it.
_DECAY = 0.02
_TYPICAL_SPREAD = 1e-8
_LARGEST = {"second": 7.0, "output": 7.0, "hunches": 30.0}
_SPARSE = ("weights", "momentum", "spread")


class Pupil:
    def __init__(self, board: Board, rng: np.random.Generator) -> None:
        self._board, self._rng, self.lesson = board, rng, Lesson.zeroed()
        self.lesson.weights[:] = rng.normal(0.003, 0.03, self.lesson.weights.shape)
        self.lesson.weights[NOTHING] = 0
        shapes = {
            "second": ((2, FIRST, SECOND), 0.1),
            "second_biases": ((2, 1, SECOND), 0.01),
            "output": ((2, SECOND, 1), 0.3),
            "output_biases": ((2, 1, 1), 0),
            "hunches": ((2, FIRST, 2 * PLACES), 0.01),
            "hunch_biases": ((2, 1, 2 * PLACES), 0),
        }
        self.layers = {name: rng.normal(0, size, shape).astype(np.float32) for name, (shape, size) in shapes.items()}
        self.layers["second_biases"] += 0.3
        self._moments = {name: np.zeros((2, *layer.shape), np.float32) for name, layer in self.layers.items()}

    def read(self, samples: Samples) -> None:
        """Takes the positions of one lesson, each in one of its eight symmetries."""
        lesson = self.lesson
        lesson.cells[:], lesson.moves[:] = samples["cells"], samples["move"]
        lesson.symmetries[:] = self._rng.integers(8, size=POSITIONS)
        read_positions(self._board, lesson)
        self._chances = samples["chance"].reshape(2, EACH_SIDE, 1)
        self._is_quiet = samples["is_quiet"].reshape(2, EACH_SIDE, 1)

    def think(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Both hidden layers, the logits of winning, and the chance of each place as an origin and a target."""
        layers = self.layers
        add_up(self.lesson)
        first = self.lesson.sums.clip(0, 1).reshape(2, EACH_SIDE, FIRST)
        second = np.maximum(first @ layers["second"] + layers["second_biases"], 0)
        hunches = first @ layers["hunches"]
        hunches += layers["hunch_biases"]
        places = hunches.reshape(POSITIONS, 2, PLACES)
        places += self.lesson.handicaps
        np.exp(places.clip(-25, 40, out=places), out=places)
        places /= places.sum(2, keepdims=True)
        return first, second, second @ layers["output"] + layers["output_biases"], places

    def gradients(self) -> tuple[dict[str, Floats], float, float]:
        """The dense layers' gradients, and the cross-entropies of the score and the hunches. It fills `blame` too."""
        first, second, logits, places = self.think()
        chosen = (np.arange(POSITIONS)[:, None], [0, 1], self.lesson.chosen)
        score_loss = ((np.logaddexp(0, logits) - self._chances * logits) * self._is_quiet).sum() / POSITIONS
        hunch_loss = -np.log(places[chosen]).sum() / POSITIONS

        by_logit = (0.5 + 0.5 * np.tanh(logits / 2) - self._chances) * self._is_quiet / np.float32(POSITIONS)
        by_second = by_logit * self.layers["output"].mT * (second > 0)
        places[chosen] -= 1
        places *= HUNCH_WEIGHT / POSITIONS
        by_hunch = places.reshape(2, EACH_SIDE, -1)
        by_first = by_second @ self.layers["second"].mT + by_hunch @ self.layers["hunches"].mT
        np.multiply(by_first, (first > 0) & (first < 1), out=self.lesson.blame.reshape(by_first.shape))
        gradients = {
            "second": first.mT @ by_second,
            "second_biases": by_second.sum(1, keepdims=True),
            "output": second.mT @ by_logit,
            "output_biases": by_logit.sum(1, keepdims=True),
            "hunches": first.mT @ by_hunch,
            "hunch_biases": by_hunch.sum(1, keepdims=True),
        }
        return gradients, float(score_loss), float(hunch_loss)

    def learn(self, rate: float) -> tuple[float, float]:
        """One step of AdamW on the lesson that was read. Gives its losses from before the step."""
        gradients, *losses = self.gradients()
        share_blame(self.lesson)
        correct(self.lesson, rate, _DECAY)
        for name, gradient in gradients.items():
            layer, (momentum, spread) = self.layers[name], self._moments[name]
            momentum += 0.1 * (gradient + 1e-16 - momentum)
            spread += 0.001 * (gradient * gradient + 1e-20 - spread)
            layer -= (3 * rate if name.startswith("hunch") else rate) * momentum / (np.sqrt(spread) + 1e-8)
            layer.clip(-_LARGEST.get(name, 30), _LARGEST.get(name, 30), out=layer)
        return losses[0], losses[1]

    def _scales(self, network: Network) -> list[tuple[Any, Floats, float]]:
        """Each layer in whole numbers, as it is here, and the factor between them."""
        layers = self.layers
        return [
            (network.first, self.lesson.weights, ONE),
            (network.second, layers["second"].reshape(2, FIRST // 2, 2, SECOND).mT, WEIGHT_SCALE),
            (network.second_biases, layers["second_biases"], ONE * WEIGHT_SCALE),
            (network.output, layers["output"], WEIGHT_SCALE),
            (network.output_biases, layers["output_biases"], ONE * WEIGHT_SCALE),
            (network.hunches, layers["hunches"], HUNCH_SCALE),
            (network.hunch_biases, layers["hunch_biases"], HUNCH_A_LOGIT),
        ]

    def as_network(self) -> Network:
        network = Network.zeroed()
        for whole, exact, scale in self._scales(network):
            whole[:] = (exact * scale).round().reshape(whole.shape)
        return network

    def copy(self, network: Network) -> None:
        for whole, exact, scale in self._scales(network):
            exact[:] = whole.reshape(exact.shape) / scale
        # With no memory of its gradients, Adam's first steps would be thirty times too long.
        self.lesson.spread[:] = _TYPICAL_SPREAD
        for moments in self._moments.values():
            moments[1] = _TYPICAL_SPREAD

    def _memory(self) -> dict[str, Any]:
        moments = {f"{name}_moments": both for name, both in self._moments.items()}
        return {name: getattr(self.lesson, name) for name in _SPARSE} | self.layers | moments

    def save(self, path: Path) -> None:
        np.savez(path, **self._memory())

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            for name, array in self._memory().items():
                array[:] = saved[name]
