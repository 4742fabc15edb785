"""The positions that a network learns from, and their files."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.tafl.board import ATTACKERS, DEFENDERS, KING, MARGIN, MAX_WIDTH, STRIDE
from games.rules.tafl import Switches, Tafl

Samples = NDArray[Any]
OFFICERS = 2
SAMPLE = np.dtype(
    [
        ("ranks", np.int32, (3, MAX_WIDTH)),  # The attackers', the defenders' and the officers' bit masks.
        ("king", np.int16),
        ("side", np.int8),
        ("is_quiet", np.bool_),  # No capture or escape is pending, so the static score is meaningful.
        ("move", np.int32),
        ("chance", np.float32),  # That the side to move wins.
        ("rules", np.int32),  # An index into the list that goes with the samples.
    ]
)


@dataclass(frozen=True)
class Corpus:
    samples: Samples
    rules: list[Tafl]


def joined(parts: list[Corpus]) -> Corpus:
    rules = {each: index for index, each in enumerate(dict.fromkeys(each for part in parts for each in part.rules))}
    samples = np.concatenate([part.samples for part in parts])
    samples["rules"] = np.concatenate(
        [np.array([rules[each] for each in part.rules])[part.samples["rules"]] for part in parts]
    )
    return Corpus(samples, list(rules))


def save_corpus(corpus: Corpus, path: Path) -> None:
    rules = [json.dumps([each.position, each.dump_switches()]) for each in corpus.rules]
    np.savez(path, samples=corpus.samples, rules=rules)


def load_corpus(path: Path) -> Corpus:
    with np.load(path) as file:
        rules = [Tafl(position, Switches().changed(switches)) for position, switches in map(json.loads, file["rules"])]
        return Corpus(file["samples"], rules)


def load_format_1(path: Path, rules: Tafl) -> Corpus:
    """It had a number for each square of an 11x11 board, and one set of rules."""
    old = np.load(path)
    samples, cells = np.zeros(len(old), SAMPLE), old["cells"]
    for name in ("side", "is_quiet", "move", "chance"):
        samples[name] = old[name]
    for side, pieces in ((ATTACKERS, [ATTACKERS]), (DEFENDERS, [DEFENDERS, KING])):
        samples["ranks"][:, side, :11] = np.isin(cells, pieces) @ (1 << MARGIN + np.arange(11))
    rank, file = np.divmod((cells == KING).reshape(len(old), -1).argmax(1), 11)
    samples["king"] = (rank + MARGIN) * STRIDE + file + MARGIN
    return Corpus(samples, [rules])
