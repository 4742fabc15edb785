"""A network of one hidden layer, which gives the logit that the side that has just moved will win."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.weight_files import SHIPPED, copy_layers, read_layers, write_layers
from games.rules.tabula.state import BAR, MEN

FORMAT = 1
HIDDEN = 128
MOVER, OTHER = 0, 1
Floats = NDArray[np.float32]


class Network:
    def __init__(self) -> None:
        # A row for each side, point, and man on that point: the first there, the second, and so on.
        self.rows: Floats = np.zeros((2, BAR + 1, MEN, HIDDEN), np.float32)
        self.output: Floats = np.zeros(HIDDEN, np.float32)
        self._army = lru_cache(maxsize=4096)(self._sum_army)

    def _sum_army(self, side: int, men: tuple[int, ...]) -> Floats:
        sums: Floats = self.rows[side][np.arange(MEN) < np.array(men)[:, None]].sum(0)
        return sums

    def logit(self, mover: tuple[int, ...], other: tuple[int, ...]) -> float:
        return float(np.maximum(self._army(MOVER, mover) + self._army(OTHER, other), 0) @ self.output)

    def save(self, path: Path) -> None:
        write_layers({"rows": self.rows, "output": self.output}, FORMAT, path)


def load_network(path: Path) -> Network:
    """Raises OSError or ValueError."""
    network = Network()
    copy_layers(read_layers(path, FORMAT)[1], {"rows": network.rows, "output": network.output}, path)
    return network


@cache
def shipped_network() -> Network:
    return load_network(SHIPPED / "tabula.npz")
