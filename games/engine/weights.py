"""Tafl networks as files, and which shipped network serves which rules."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np

from games.engine.tafl.features import BANDS, PLACED, PLACES
from games.engine.tafl.network import Network
from games.engine.tafl.traits import places_of
from games.engine.weight_files import SHIPPED, BadWeights, copy_layers, read_layers, write_layers
from games.rules import get_variant
from games.rules.tafl import Tafl

FORMAT = 2
GENERAL = "all"
# A variant is here only if the specialist has beaten the general network in it.
SPECIALIST_OF = {
    "copenhagen": "copenhagen",
    "hnefatafl": "hnefatafl",
    "fetlar": "hnefatafl",
    "saxon-11": "hnefatafl",
    "brandubh": "brandubh",
    "tablut": "tablut",
    "saami-tablut": "tablut",
}


def network_for(rules: Tafl) -> Network:
    """A specialist plays from any start position, but house rules change what a position is worth."""
    for variant, name in SPECIALIST_OF.items():
        known = get_variant(variant).rules
        assert isinstance(known, Tafl)
        if (known.board.size, known.switches, False) == (rules.board.size, rules.switches, rules.has_jumps_or_runs):
            return _shipped(name)
    return _shipped(GENERAL)


@cache
def _shipped(name: str) -> Network:
    return load_network(SHIPPED / f"{name}.npz")


def load_network(path: Path, size: int = BANDS) -> Network:
    """Raises OSError or ValueError. `size` matters only to format 1, which does not say what board it is for."""
    network, (version, layers) = Network.zeroed(), read_layers(path, FORMAT)
    if version == 1:
        try:
            layers = _from_format_1(layers, min(size, BANDS))
        except (IndexError, KeyError, ValueError) as error:
            raise BadWeights(path) from error
    copy_layers(layers, _arrays(network), path)
    return network


def _arrays(network: Network) -> dict[str, Any]:
    return {name: getattr(network, name) for name in get_type_hints(Network)}


def _from_format_1(old: Mapping[str, Any], size: int) -> dict[str, Any]:
    """It numbered squares from one corner, and had fewer inputs and outputs. Those that it lacks get no weight."""
    new = Network.zeroed()
    places, squares = np.ravel(places_of(size)), np.add.outer(BANDS * np.arange(size), np.arange(size)).ravel()
    end = PLACED + 3 * PLACES
    new.first[end : len(old["first"])] = old["first"][end:]
    new.first[PLACED:end].reshape(3, PLACES, -1)[:, places] = old["first"][PLACED:end].reshape(3, PLACES, -1)[
        :, squares
    ]
    new.policy[:, :, :2, places] = old["hunches"][..., squares]
    new.policy_biases[:, :2, places] = old["hunch_biases"][..., squares]
    return {**old, "first": new.first, "policy": new.policy, "policy_biases": new.policy_biases}


def save_network(network: Network, path: Path) -> None:
    write_layers(_arrays(network), FORMAT, path)
