"""Reads one game's tags, moves, comments and result."""

import re

from django.utils.translation import gettext as _

from games.records.notation import patterns
from games.records.notation.splitting import numbered, tag_in
from games.records.notation.written import Entry, Result, Tag, Unreadable, Written, WrittenMove, quoted
from games.rules import VARIANTS, get_variant
from games.rules.tafl import Tafl

MOST_MOVES = 5_000

_ENDS = r"(?![^\s,;|\"'.)])"
_WORDS = rf"(?P<result>{patterns.RESULT})|(?P<resignation>{patterns.RESIGNS})|(?P<timeout>timeout)"
_CELLS = rf"(?P<winner>{patterns.SIDE})|ongoing"
_FILLING = r"\d{1,5}\s?[.):]|[.\u2026]++"
_TAFL_TOKEN = patterns.compiled(
    rf"(?:(?P<move>{patterns.TAFL_MOVE})|{_WORDS}|{_CELLS}){_ENDS}|{_FILLING}|\d++{_ENDS}|(?P<other>[^\s,;|\"']++)"
)
# The other games' moves are whatever their rules can read. A throw has commas in it.
_OTHER_TOKEN = patterns.compiled(rf"(?:{_WORDS}){_ENDS}|{_FILLING}|(?P<move>[^\s,;]++(?:,\d)*+)")
_RESULT_TAGS: dict[str, Result] = {"1": "first", "-1": "second", "0": "draw"}
TERMINATIONS = ("resignation", "timeout", "agreement", "abandonment", "aborted")
# Black attacks.
_TAFL_SIDES: dict[str, Result] = {"attackers": "first", "black": "first", "defenders": "second", "white": "second"}


def read(entry: Entry, variant: str | None) -> Written:
    """`variant` is for a game that names none. Raises Unreadable."""
    reader = _Reader(entry, variant)
    for line, match in numbered(patterns.LINE if entry.is_row else patterns.PIECE, entry.text, entry.line):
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
        self._has_begun = False

    def take(self, line: int, piece: str) -> None:
        written = self._written
        if not self._is_row and (tag := tag_in(piece, is_among_moves=self._has_begun)):
            written.tags[tag[0]] = Tag(line, " ".join(tag[1].split()))
        elif piece.startswith("[") and not self._is_row:
            self._take_comment(line, piece)
        elif patterns.VARIATION.match(piece):
            self._row = []
        elif self._is_row or self._is_record(piece):
            self._has_begun, self._row = True, []
            self._check_number(line, piece)
            self._take_tokens(line, piece)

    def _is_record(self, piece: str) -> bool:
        """Titles, headings, and whatever follows the result are passed over."""
        if patterns.MOVES_LINE.search(piece):
            return True
        return self._has_begun and not (self._written.result or patterns.HEADER_LINE.fullmatch(piece))

    def _take_comment(self, line: int, piece: str) -> None:
        if not piece.endswith("]"):
            raise Unreadable(line, piece, "unreadable", _("This bracket is never closed."))
        first, _bar, second = (part.strip() for part in piece[1:-1].partition("|"))
        if not self._has_begun:
            self._written.comment = _joined(self._written.comment, first, second)
        elif self._row:
            for move, comment in ((self._row[0], first), (self._row[-1], second)):
                move.comment = _joined(move.comment, comment)

    def _check_number(self, line: int, piece: str) -> None:
        """With a turn missing, the rest might well be legal, and be another game."""
        if self._is_row or not (match := patterns.TURN_NUMBER.match(piece)):
            return
        if self._turn and int(match[1]) not in (self._turn, self._turn + 1):
            message = _("Turn %(turn)d is followed by turn %(next)d.") % {"turn": self._turn, "next": int(match[1])}
            raise Unreadable(line, piece, "unreadable", message)
        self._turn = int(match[1])

    def _take_tokens(self, line: int, piece: str) -> None:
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
            elif "other" in found or ("winner" in found and not self._is_row):
                message = _("“%(text)s” is not a move. Write one as two squares, like d1-d3.")
                raise Unreadable(line, token[0], "unreadable", message % {"text": quoted(token[0])})
            elif found:
                self._close(found, sides)
            elif token[0].rstrip(".").isdecimal() and token[0].endswith("."):
                self._turn = int(token[0][:-1])  # A line may hold several turns.

    def _add_move(self, line: int, found: dict[str, str]) -> None:
        written, text = self._written, found["move"]
        if written.is_closed:
            raise Unreadable(line, text, "game_over", _("This move comes after the game's result."))
        if len(written.moves) == MOST_MOVES:
            raise Unreadable(line, text, "too_long", _("A game has at most %(most)d moves.") % {"most": MOST_MOVES})
        move = f"{found['origin']}-{found['target']}" if "origin" in found else text
        captures = frozenset(re.findall(patterns.SQUARE, found.get("captures", "").lower()))
        self._row.append(WrittenMove(line, text, move.lower(), captures))
        written.moves.append(self._row[-1])

    def _close(self, found: dict[str, str], sides: dict[str, Result]) -> None:
        written, verb = self._written, found.get("verb", "won").lower()
        written.is_closed = True
        if "draw" in found:
            written.result = "draw"
        elif side := sides.get((found.get("side") or found.get("winner", "")).lower()):
            written.result = side if verb.startswith("w") else "first" if side == "second" else "second"
        if "timeout" in found:
            written.ending = "timeout"
        elif "resignation" in found or verb.startswith("resign"):
            written.ending = "resignation"

    def _tag(self, key: str) -> str:
        return tag.value.lower() if (tag := self._written.tags.get(key)) else ""

    def finished(self) -> Written:
        written = self._written
        if not written.moves and not written.tags.keys() & {"rules", "variant"}:
            raise Unreadable(written.line, None, "no_moves", _("There is no move here."))
        written.result = _RESULT_TAGS.get(self._tag("result").replace("\u2212", "-"), written.result)
        written.ending = self._tag("termination") if self._tag("termination") in TERMINATIONS else written.ending
        return written


def _joined(*comments: str) -> str:
    return "\n".join(filter(None, comments))
