"""Cuts a file into its games, so that a bad one spoils no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from games.records.notation import patterns
from games.records.notation.written import Entry

_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_UNSEEN = re.compile(r"[\ufeff\u200b\u200e\u200f\x1a]")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_SAME_GAME_FOLLOWS = re.compile(r"\s*+(?:\Z|(?!1\D)\d)")


def decoded(data: bytes) -> str:
    """Empty if it is not text."""
    return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or "")


def cleaned(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", _UNSEEN.sub("", _LINE_END.sub("\n", text)))


def numbered(pattern: re.Pattern[str], text: str, line: int = 1) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line on which it starts."""
    at = 0
    for match in pattern.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        yield line, match


@dataclass
class _Game:
    """What has been seen of the one in hand."""

    line: int = 1
    start: int = 0
    keys: set[str] = field(default_factory=set)
    has_moves: bool = False
    is_numbered: bool = False
    has_ended: bool = False
    # The line and place of what may be the next game's heading, and whether a blank line sets it apart.
    heading: tuple[int, int] | None = None
    is_set_apart: bool = False

    @property
    def is_one(self) -> bool:
        return self.has_moves or bool(self.keys & {"rules", "variant"})

    def tag_at(self, match: re.Match[str]) -> str | None:
        """After moves, a bracket is a comment unless it opens another game."""
        key, _value = patterns.tag_in(match[0].strip()) or (None, "")
        if not self.has_moves or key in ("rules", "variant"):
            return key
        is_comment = "|" in match[0] or _SAME_GAME_FOLLOWS.match(match.string, match.end())
        return key if key in patterns.KNOWN_TAGS and not is_comment else None

    def ends_before(self, match: re.Match[str]) -> bool:
        piece = match[0].strip()
        if key := self.tag_at(match):
            return self.has_moves or (key in self.keys and key in patterns.KNOWN_TAGS)
        if not self.has_moves or piece.startswith("[") or patterns.kind_of(piece) != "moves":
            return False
        return self.has_ended or bool(patterns.FIRST_TURN.match(piece)) or (self.is_set_apart and not self.is_numbered)

    def note(self, match: re.Match[str], line: int, follows_blank: bool) -> None:
        piece, key = match[0].strip(), self.tag_at(match)
        kind = "tag" if key else "comment" if piece.startswith("[") else patterns.kind_of(piece)
        if kind == "moves" or (kind == "ending" and self.has_moves):
            self.has_moves, self.heading, self.is_set_apart = True, None, False
            self.is_numbered |= bool(patterns.TURN_NUMBER.match(piece))
            self.has_ended |= bool(patterns.ENDS_GAME.search(piece[-80:]))
        elif not self.heading and self.is_one and (kind == "prose" or (key and follows_blank)):
            is_a_turn = self.is_numbered and patterns.TURN_NUMBER.match(piece)
            self.heading, self.is_set_apart = (line, match.start()), follows_blank and not is_a_turn
        self.keys |= {key} if key else set()

    def entry(self, text: str, end: int) -> Entry:
        """Without the words that follow it, if they cannot be mistaken for a part of it."""
        is_footed = self.heading and self.has_moves and (self.is_set_apart or self.has_ended)
        return Entry(self.line, text[self.start : self.heading[1] if self.heading and is_footed else end])


def split(text: str) -> Iterator[Entry]:
    """`text` must be `cleaned`. There is at least one entry."""
    game, is_in_rows, last_end = _Game(), False, 0
    for line, match in numbered(patterns.PIECE, text):
        follows_blank, last_end = text.count("\n", last_end, match.start()) > 1, match.end()
        # Among rows, a line that lacks its counts is still a row.
        if match["row"] or (is_in_rows and not (match[0].startswith("[") or patterns.FIRST_TURN.match(match[0]))):
            if game.is_one:
                yield game.entry(text, match.start())
            if match["row"] or patterns.kind_of(match[0].strip()) != "filling":
                yield Entry(line, match[0], is_row=True)
            game, is_in_rows = _Game(line, match.end()), True
            continue
        if game.ends_before(match):
            next_line, end = game.heading or (line, match.start())
            yield Entry(game.line, text[game.start : end])
            game = _Game(next_line, end, keys=_keys_in(text[end : match.start()]))
        is_in_rows = False
        game.note(match, line, follows_blank)
    if not is_in_rows:
        yield game.entry(text, len(text))


def _keys_in(heading: str) -> set[str]:
    return {tag[0] for piece in patterns.PIECE.finditer(heading) if (tag := patterns.tag_in(piece[0]))}
