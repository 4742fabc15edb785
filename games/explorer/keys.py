"""One key for a position and all its mirror images. Stored indexes hold these, so a change must rebuild them."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter
from typing import Any

from games.families import family_of
from games.play.table import switches_to_store
from games.rules import AnyRules, Layout, Side

_POINT = re.compile(r"[a-s][0-9]+")


@dataclass(frozen=True)
class Mirror:
    """One way to turn or flip the board."""

    names: Mapping[str, str]  # Where it takes each point.
    pieces: Callable[[str], Any]  # Puts a scene's letters in their new order.

    def turned(self, text: str) -> str:
        return _POINT.sub(lambda point: self.names.get(point[0], point[0]), text)


@dataclass(frozen=True)
class Place:
    key: int  # Even.
    mirrors: tuple[Mirror, ...]  # Those that take this position to the image that stands for them all.

    def move(self, text: str) -> str:
        """The same for moves that are mirror images in this position, and in any image of it."""
        return min(mirror.turned(text) for mirror in self.mirrors)


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


class Keys:
    def __init__(self, variant: str, rules: AnyRules) -> None:
        self._rules, self._mirrors = rules, _mirrors_of(rules.layout, family_of(rules).has_an_up)
        self.prefix = f"{variant} {json.dumps(switches_to_store(variant, rules), sort_keys=True)}"

    def place(self, position: str, side: Side) -> Place:
        scene = self._rules.scene(position, side)
        images = [("".join(mirror.pieces(scene.pieces)), mirror.turned(scene.held or "")) for mirror in self._mirrors]
        least = min(images)
        key = hashed(f"{self.prefix} {least} {side} {sorted(scene.counts.items())} {scene.dice} {scene.prompt}")
        return Place(
            key & ~1, tuple(mirror for mirror, image in zip(self._mirrors, images, strict=True) if image == least)
        )


@lru_cache(maxsize=64)
def _mirrors_of(layout: Layout, has_an_up: bool) -> list[Mirror]:
    """Those that leave every special square in its kind of place. A hand or a tray stays where it is."""
    kinds = {point.name: point.kind for point in layout.points}
    places = {name: (ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in kinds if _POINT.fullmatch(name)}
    last, order, mirrors = max(map(max, places.values()), default=0), list(kinds), []
    for flips in range(1 if not places else 2 if has_an_up else 8):
        names = {}
        for name, (file, rank) in places.items():
            file, rank = last - file if flips & 1 else file, last - rank if flips & 2 else rank
            file, rank = (rank, file) if flips & 4 else (file, rank)
            names[name] = f"{chr(ord('a') + file)}{rank + 1}"
        if all(kinds.get(image) == kinds[name] for name, image in names.items()):
            sources = {image: name for name, image in names.items()}
            mirrors.append(Mirror(names, itemgetter(*(order.index(sources.get(name, name)) for name in order))))
    return mirrors
