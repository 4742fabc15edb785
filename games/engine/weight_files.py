"""Reads and writes a network's layers, with the version of their format."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

SHIPPED = Path(__file__).parent / "networks"


class BadWeights(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a network of this engine for this game.")


def read_layers(path: Path, newest: int) -> tuple[int, dict[str, Any]]:
    """The file's format, and its arrays. Raises OSError or ValueError."""
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            layers = dict(file)
        version = int(layers.get("format", 1))
    except (BadZipFile, EOFError, NotImplementedError, RuntimeError, TypeError, ValueError, zlib.error) as error:
        raise BadWeights(path) from error
    if not 1 <= version <= newest:
        raise ValueError(
            f"{path} is in format {version}, and this engine reads formats up to {newest}. It may be another game's."
        )
    return version, layers


def copy_layers(layers: Mapping[str, Any], arrays: Mapping[str, Any], path: Path) -> None:
    """Fills the arrays from the layers of the same names, which must have the same shapes and types."""
    for name, array in arrays.items():
        layer = layers.get(name)
        if layer is None or (layer.shape, layer.dtype) != (array.shape, array.dtype) or not np.isfinite(layer).all():
            raise BadWeights(path)
        array[...] = layer


def write_layers(layers: Mapping[str, Any], version: int, path: Path) -> None:
    arrays: dict[str, Any] = {"format": version, **layers}
    np.savez_compressed(path, **arrays)
