"""Finds where OpenTafl's variations branch off. Each of their turns has an address, such as `7a.1.2a.`."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.records.notation import patterns
from games.records.notation.written import Unreadable, WarningJson, WrittenMove, warning
from games.records.trees import DEEPEST

SHARED_STEP = "....."
_SHARED_STEPS = re.compile(r"(?:\s*+(?:\.{3,}|\u2026[.\u2026]*+))*+")


@dataclass
class Row:
    before: WrittenMove | None
    shared: list[WrittenMove]  # With the row that it branches from.
    own: list[WrittenMove] = field(default_factory=list)

    @property
    def last(self) -> WrittenMove | None:
        return [self.before, *self.shared, *self.own][-1]


class Rows:
    def __init__(self) -> None:
        self._by_address: dict[tuple[int, ...], Row] = {}

    def add_turn(self, number: str, before: WrittenMove | None, moves: list[WrittenMove]) -> None:
        """Of the main line. The reader fills `moves` in."""
        self._by_address.setdefault((int(number),), Row(before, [], moves))

    def add_addressed(self, line: int, piece: str) -> tuple[Row, str]:
        """A new row, and the text of its moves.

        The letters in an address are ignored, as OpenTafl's own files do not use them as its notes say. The dots tell
        how many moves are shared.
        """
        written = patterns.VARIATION.match(piece)
        assert written
        *branch, variation, turn = address = tuple(map(int, re.findall(r"\d+", written[0])))
        dots = _SHARED_STEPS.match(piece, written.end())
        assert dots
        count = len(dots[0].split())
        earlier = self._by_address.get((*branch, variation, turn - 1) if turn > 1 else tuple(branch))
        if earlier is None or count > (0 if turn > 1 else len(earlier.shared + earlier.own)):
            raise Unreadable(line, written[0], "unreadable", _("It follows a turn that is not there."))
        row = Row(earlier.last, []) if turn > 1 else Row(earlier.before, (earlier.shared + earlier.own)[:count])
        self._by_address[address] = row
        return row, piece[dots.end() :]


def dropped(error: Unreadable) -> WarningJson:
    message = _("A variation is not kept from “%(move)s” on. %(reason)s")
    text = message % {"move": error.problem["move"] or "", "reason": error.problem["message"]}
    return warning(error.problem["line"], "variation", text)


def too_deep(line: int, written: str) -> Unreadable:
    message = _("Variations can lie at most %(most)d deep within each other.") % {"most": DEEPEST}
    return Unreadable(line, written, "too_long", message)
