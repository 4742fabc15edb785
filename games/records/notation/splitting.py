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
_EMPTY_ROW = re.compile(r"[\s,;|\"']*")


def decoded(data: bytes) -> str:
    """Empty if it is not text."""
    return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best() or "")


def cleaned(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", _UNSEEN.sub("", _LINE_END.sub("\n", text)))


def split(text: str) -> Iterator[Entry]:
    """`text` must be `cleaned`."""
    lines = patterns.LINE.finditer(text)
    if not patterns.ANY_KNOWN_TAG.search(text) and any(_is_row(line[0]) for line in lines):
        return _rows(text)
    return _games(text)


def numbered(pattern: re.Pattern[str], text: str, line: int = 1) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line on which it starts."""
    at = 0
    for match in pattern.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        yield line, match


def _is_row(line: str) -> bool:
    return bool(patterns.ROW.search(line) and (patterns.TAFL_MOVES.search(line) or "timeout" in line.lower()))


def _rows(text: str) -> Iterator[Entry]:
    has_begun = False
    for line, match in numbered(patterns.LINE, text):
        has_begun = has_begun or bool(_is_row(match[0]) or patterns.TAFL_MOVES.search(match[0]))
        if has_begun and not _EMPTY_ROW.fullmatch(match[0]):
            yield Entry(line, match[0], is_row=True)


def tag_in(piece: str, *, is_among_moves: bool) -> tuple[str, str] | None:
    """Comments have brackets too, and may have a colon."""
    if bare := patterns.BARE_TAG.match(piece):
        return str(bare.lastgroup), piece
    if not (tag := patterns.TAG.fullmatch(piece)):
        return None
    key = tag["key"].lower()
    is_comment = is_among_moves and (key not in patterns.KNOWN_TAGS or ("|" in piece and piece[1].isupper()))
    return None if is_comment or (is_among_moves and piece.endswith("|]")) else (key, tag["value"])


@dataclass
class _Game:
    """What has been seen of the one in hand."""

    line: int = 1
    start: int = 0
    keys: set[str] = field(default_factory=set)
    has_moves: bool = False
    has_result: bool = False
    title: tuple[int, int] | None = None  # The line and place of words since the last move, which may head the next.

    def ends_before(self, piece: str) -> bool:
        if tag := tag_in(piece, is_among_moves=self.has_moves):
            return self.has_moves or (tag[0] in self.keys and tag[0] in patterns.KNOWN_TAGS)
        if piece.startswith("[") or not self.has_moves or not patterns.MOVES_LINE.search(piece):
            return False
        number = patterns.TURN_NUMBER.match(piece)
        is_first_turn = bool(number and number[1] == "1" and not piece.startswith("..", number.end()))
        return self.has_result or (is_first_turn and not patterns.VARIATION.match(piece))

    def note(self, piece: str, line: int, start: int) -> None:
        if tag := tag_in(piece, is_among_moves=self.has_moves):
            self.keys.add(tag[0])
        elif piece.startswith("["):
            return
        elif patterns.MOVES_LINE.search(piece) or (self.has_moves and patterns.TURN_NUMBER.match(piece)):
            self.has_moves, self.title = True, None
        elif self.has_moves and patterns.RESULT_LINE.fullmatch(piece):
            self.has_result, self.title = True, None
        elif self.has_moves and not self.title and not re.search(patterns.RESIGNS + "|timeout", piece, re.IGNORECASE):
            self.title = line, start


def _games(text: str) -> Iterator[Entry]:
    game = _Game()
    for line, match in numbered(patterns.PIECE, text):
        if game.ends_before(match[0]):
            next_line, end = game.title or (line, match.start())
            yield Entry(game.line, text[game.start : end])
            game = _Game(next_line, end)
        game.note(match[0], line, match.start())
    yield Entry(game.line, text[game.start :])
