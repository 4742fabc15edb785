"""Reads one game's tags, moves, comments and result."""

import re

from django.utils.translation import gettext as _

from games.records.notation import patterns
from games.records.notation.splitting import numbered
from games.records.notation.written import Entry, Result, Tag, Unreadable, Written, WrittenMove, quoted
from games.rules import VARIANTS, get_variant
from games.rules.tafl import Tafl

MOST_MOVES = 5_000
LONGEST_TEXT = 500_000

_ENDS = r"(?![^\s,;|\"'.)])"
_FILLING = r"(?P<number>\d{1,5})\s?[.):](?!0\b)|[.\u2026]++"
_TAFL_TOKEN = patterns.compiled(
    rf"(?:(?P<move>{patterns.TAFL_MOVE})|{patterns.ENDING}|(?P<winner>{patterns.SIDE})|ongoing){_ENDS}"
    rf"|{_FILLING}|\d++{_ENDS}|(?P<other>[^\s,;|\"']++)"
)
# The other games' moves are whatever their rules can read. A throw has commas in it.
_OTHER_TOKEN = patterns.compiled(rf"(?:{patterns.ENDING}){_ENDS}|{_FILLING}|(?P<move>[^\s,;]++(?:,\d)*+)")
_RESULT_TAGS: dict[str, Result | None] = {"1": "first", "+1": "first", "-1": "second", "0": "draw", "?": None, "": None}
_HOW = {"time": "timeout", "timeout": "timeout", "resignation": "resignation", "agreement": "agreement"}
TERMINATIONS = ("resignation", "timeout", "agreement", "abandonment", "aborted")
# Black attacks.
_TAFL_SIDES: dict[str, Result] = {"attackers": "first", "black": "first", "defenders": "second", "white": "second"}


def read(entry: Entry, variant: str | None) -> Written:
    """`variant` is for a game that names none. Raises Unreadable."""
    if len(entry.text.strip()) > LONGEST_TEXT:
        message = _("A game's text has at most %(most)d characters.") % {"most": LONGEST_TEXT}
        raise Unreadable(entry.line, None, "too_long", message)
    reader = _Reader(entry, variant)
    if entry.is_row:
        reader.take_tokens(entry.line, entry.text)
    else:
        for line, match in numbered(patterns.PIECE, entry.text, entry.line):
            reader.take(line, match[0].strip())
    return reader.finished()


def named_variant(written: Written) -> str | None:
    """OpenTafl's own files may have any words in that tag."""
    tag = written.tags.get("variant")
    key = "-".join(tag.value.lower().split()) if tag else None
    return key if key in VARIANTS else None


class _Reader:
    def __init__(self, entry: Entry, variant: str | None) -> None:
        self._written, self._is_row, self._variant = Written(entry.line), entry.is_row, variant
        self._row: list[WrittenMove] = []  # The moves that a comment would be about.
        self._turn = 0
        self._has_begun = self._is_closed = False

    def take(self, line: int, piece: str) -> None:
        tag = patterns.tag_in(piece)
        if tag and (not self._has_begun or (tag[0] == "result" and tag[1].strip() in _RESULT_TAGS)):
            self._written.tags[tag[0]] = Tag(line, " ".join(tag[1].split()))
        elif piece.startswith("["):
            self._take_comment(line, piece)
        elif (kind := patterns.kind_of(piece)) == "variation":
            self._row = []
        elif kind == "moves" or (self._has_begun and kind != "filling" and not (kind == "prose" and self._is_closed)):
            self._has_begun, self._row = True, []
            if kind != "prose" and (number := patterns.TURN_NUMBER.match(piece)):
                self._count_turn(line, piece, int(number["number"]))
                piece = piece[number.end() :]
            self.take_tokens(line, piece)

    def _take_comment(self, line: int, piece: str) -> None:
        if not piece.endswith("]"):
            raise Unreadable(line, piece, "unreadable", _("This bracket is never closed."))
        first, _bar, second = (part.strip() for part in piece[1:-1].partition("|"))
        if not self._has_begun:
            self._written.comment = _joined(self._written.comment, first, second)
        elif self._row:
            for move, comment in ((self._row[0], first), (self._row[-1], second)):
                move.comment = _joined(move.comment, comment)

    def _count_turn(self, line: int, piece: str, number: int) -> None:
        """With a turn missing, the rest might well be legal, and be another game."""
        starts_anywhere = not self._turn and (self._written.moves or self._written.tags.keys() & {"rules", "position"})
        if number not in (self._turn, self._turn + 1) and not starts_anywhere:
            message = _("Turn %(turn)d is missing: this is turn %(next)d.") % {"turn": self._turn + 1, "next": number}
            raise Unreadable(line, piece, "unreadable", message)
        self._turn = number

    def take_tokens(self, line: int, piece: str) -> None:
        key = named_variant(self._written) or (None if "rules" in self._written.tags else self._variant)
        rules = get_variant(key or "hnefatafl").rules
        if isinstance(rules, Tafl):
            pattern, sides = _TAFL_TOKEN, _TAFL_SIDES
        else:
            pattern, sides = _OTHER_TOKEN, {rules.sides[0]: "first", rules.sides[1]: "second"}
        for token in pattern.finditer(piece):
            found = {name: text for name, text in token.groupdict().items() if text}
            if "move" in found:
                self._add_move(line, found)
            elif "other" in found or ("winner" in found and not (self._is_row or self._row)):
                message = _("“%(text)s” is not a move. Write one as two squares, like d1-d3.")
                raise Unreadable(line, token[0], "unreadable", message % {"text": quoted(token[0])})
            elif "number" in found:
                self._count_turn(line, token[0], int(found["number"]))
            elif found:
                self._close(found, sides)

    def _add_move(self, line: int, found: dict[str, str]) -> None:
        written, text = self._written, found["move"]
        if self._is_closed:
            raise Unreadable(line, text, "game_over", _("This move comes after the game's result."))
        if len(written.moves) == MOST_MOVES:
            raise Unreadable(line, text, "too_long", _("A game has at most %(most)d moves.") % {"most": MOST_MOVES})
        move = f"{found['origin']}-{found['target']}" if "origin" in found else text
        captures = frozenset(re.findall(patterns.SQUARE, found.get("captures", "").lower()))
        self._row.append(WrittenMove(line, text, move.lower(), captures))
        written.moves.append(self._row[-1])

    def _close(self, found: dict[str, str], sides: dict[str, Result]) -> None:
        written, verb = self._written, found.get("verb", "won").lower()
        self._is_closed = True
        if "draw" in found:
            written.result = "draw"
        elif side := sides.get((found.get("side") or found.get("winner", "")).lower()):
            written.result = side if verb.startswith("w") else "first" if side == "second" else "second"
        if "timeout" in found:
            written.ending = "timeout"
        elif "resignation" in found or verb.startswith("resign"):
            written.ending = "resignation"
        else:
            written.ending = _HOW.get(found.get("how", "").lower(), written.ending)

    def _tag(self, key: str) -> str:
        return tag.value.lower() if (tag := self._written.tags.get(key)) else ""

    def finished(self) -> Written:
        written = self._written
        if not written.moves and not written.tags.keys() & {"rules", "variant"}:
            raise Unreadable(written.line, None, "no_moves", _("There is no move here."))
        if (result := self._tag("result").replace("\u2212", "-")) not in _RESULT_TAGS:
            message = _("A result is 1 for the first side (the attackers), -1 for the second, 0 for a draw, or ?.")
            raise Unreadable(written.tags["result"].line, result, "unreadable", message)
        written.result = _RESULT_TAGS[result] or written.result
        written.ending = self._tag("termination") if self._tag("termination") in TERMINATIONS else written.ending
        return written


def _joined(*comments: str) -> str:
    return "\n".join(filter(None, comments))
