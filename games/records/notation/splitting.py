"""Cuts a file into its games, so that a bad one spoils no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from games.families.base import quoted
from games.records.notation import lists, patterns, tables
from games.records.notation.pieces import next_piece, pieces_of
from games.records.notation.written import Entry

_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
_UNSEEN = re.compile(r"[\ufeff\u200b\u200e\u200f\x1a]")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_SAME_GAME_FOLLOWS = re.compile(r"\s*+(?:\Z|(?!1\D)\d)")
_MOST_BESIDE = 100
_ASIDES = ("[", "{", "(")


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
    """What has been seen so far of the game that is being read."""

    line: int = 1
    start: int = 0
    keys: set[str] = field(default_factory=set)
    has_moves: bool = False
    is_numbered: bool = False
    has_ended: bool = False
    has_result: bool = False
    has_result_above: bool = False
    # The line and place of what may be the next game's heading, and whether a blank line sets it apart.
    heading: tuple[int, int] | None = None
    is_set_apart: bool = False

    @property
    def is_one(self) -> bool:
        return self.has_moves or bool(self.keys & {"rules", "variant"})

    def tag_at(self, match: re.Match[str]) -> str | None:
        """After moves, a bracket is a comment unless it opens another game."""
        key, _value = patterns.tag_in(match[0].strip()) or (None, "")
        if not self.has_moves or key in ("rules", "variant") or patterns.PGN_TAG.fullmatch(match[0]):
            return key
        is_comment = "|" in match[0] or _SAME_GAME_FOLLOWS.match(match.string, match.end())
        return key if key in patterns.KNOWN_TAGS and not is_comment else None

    def ends_before(self, match: re.Match[str]) -> bool:
        piece = match[0].strip()
        if key := self.tag_at(match):
            return self.has_moves or (key in self.keys and key in patterns.KNOWN_TAGS)
        if not self.has_moves or piece.startswith(_ASIDES) or patterns.kind_of(piece) != "moves":
            return False
        return self.has_ended or bool(patterns.FIRST_TURN.match(piece)) or (self.is_set_apart and not self.is_numbered)

    def note(self, match: re.Match[str], line: int, follows_blank: bool) -> None:
        piece, key = match[0].strip(), self.tag_at(match)
        kind = "tag" if key else "comment" if piece.startswith(_ASIDES) else patterns.kind_of(piece)
        is_result = kind == "ending" and bool(patterns.RESULT_LINE.fullmatch(piece))
        if is_result and self.has_moves and self._heads_next_game(match, follows_blank or self.is_set_apart):
            self.heading, self.has_ended = self.heading or (line, match.start()), True
        elif kind == "moves" or (kind == "ending" and self.has_moves):
            self.has_moves, self.heading, self.is_set_apart = True, None, False
            self.is_numbered |= bool(patterns.TURN_NUMBER.match(piece))
            self.has_ended |= bool(patterns.ENDS_GAME.search(piece[-80:]))
        elif not self.heading and self.is_one and (kind == "prose" or (key and follows_blank)):
            is_a_turn = self.is_numbered and patterns.TURN_NUMBER.match(piece)
            self.heading, self.is_set_apart = (line, match.start()), follows_blank and not is_a_turn
        self.keys |= {key} if key else set()
        self.has_result |= is_result
        self.has_result_above |= is_result and not self.has_moves

    def _heads_next_game(self, result: re.Match[str], is_set_apart: bool) -> bool:
        """A result goes with the moves that it touches. If that leaves a choice, it goes to the game that has none."""
        below = next_piece(result.string, result.end())
        if below and result.string.count("\n", result.end(), below.start()) > 1:
            below = None
        if is_set_apart:
            return self.has_result or bool(below and patterns.FIRST_TURN.match(below[0]))
        return self.has_result_above and below is not None

    def entries(self, text: str, end: int) -> Iterator[Entry]:
        entry = Entry(self.line, text[self.start : end])
        if self.has_moves and not (self.keys or self.is_numbered):
            yield from lists.apart(entry)
        else:
            yield entry


@dataclass
class _Rows:
    """A table that is being read."""

    table: tables.Table | None = None  # None if it has no header, and its columns are in the usual order.
    beside: list[tuple[int, str]] = field(default_factory=list)  # To be named with the next game.
    has_game: bool = False

    @classmethod
    def at(cls, piece: re.Match[str], above: "_Rows | None", *, may_lack_header: bool) -> "_Rows | None":
        """The table that a line belongs to, if any, by its first piece."""
        text, start, table = piece.string, piece.start(), above and above.table
        if piece[0].startswith("[") or (piece[0].startswith(_ASIDES) and not above):
            return None
        if not piece["row"] and (found := tables.table_at(text, start, may_lack_header=may_lack_header and not table)):
            return cls(found, above.beside if above else [], bool(above and above.has_game))
        # Among rows, a line that lacks its other cells is still a row.
        is_whole = piece["row"] or (table and table.separator in tables.row_at(text, start))
        if above and (is_whole or not patterns.FIRST_TURN.match(piece[0])):
            return above
        return cls() if piece["row"] else None

    def entries(self, line: int, row: str) -> Iterator[Entry]:
        is_header = self.table is not None and row == self.table.header
        if not is_header and (patterns.USUAL_ROW.match(row) or patterns.kind_of(row.strip()) != "filling"):
            yield Entry(line, row, True, self.beside, *self.table or ())
            self.beside, self.has_game = [], True


def joined(games: Iterable[tuple[int, str]]) -> str:
    """A text that splits into just these games. Each comes with a number, which stands above it."""
    return "\n".join(f"=== {number} ===\n{text.strip()}\n" for number, text in games)


def split(text: str) -> Iterator[Entry]:
    """`text` must be `cleaned`. There is at least one entry."""
    start, first_line, is_empty = 0, 1, True
    for line, divider in numbered(patterns.DIVIDER, text):
        if (part := text[start : divider.start()]).strip():
            is_empty = False
            yield from _split_part(part, first_line)
        start, first_line = divider.end() + 1, line + 1
    if is_empty or text[start:].strip():
        yield from _split_part(text[start:], first_line)


def _split_part(text: str, first_line: int) -> Iterator[Entry]:
    game, rows = _Game(first_line), None
    line, start, end = first_line, 0, 0
    while match := next_piece(text, end):
        breaks, is_first = text.count("\n", end, match.start()), not end
        line, start, end = line + text.count("\n", start, match.start()), match.start(), match.end()
        is_between_games = not game.has_moves or game.has_ended or breaks > 1
        if (breaks or is_first) and (rows := _Rows.at(match, rows, may_lack_header=is_between_games)):
            if game.is_one:
                yield from game.entries(text, start)
            else:
                rows.beside += _words_in(text[game.start : start], game.line)
            row = tables.row_at(text, start)
            yield from rows.entries(line, row)
            game = _Game(line + row.count("\n"), end := start + len(row))
            continue
        if game.ends_before(match):
            next_line, cut = game.heading or (line, start)
            yield from game.entries(text, cut)
            game = _game_headed(text[cut:start], next_line, cut)
        game.note(match, line, follows_blank=breaks > 1)
    if not (rows and rows.has_game):
        yield from game.entries(text, len(text))


def _game_headed(heading: str, line: int, start: int) -> _Game:
    pieces = [piece for _line, piece in pieces_of(heading)]
    keys = {tag[0] for piece in pieces if (tag := patterns.tag_in(piece))}
    has_result = any(map(patterns.RESULT_LINE.fullmatch, pieces))
    return _Game(line, start, keys, has_result=has_result, has_result_above=has_result)


def _words_in(text: str, first_line: int) -> list[tuple[int, str]]:
    worded = (
        (line, quoted(piece)) for line, piece in pieces_of(text, first_line) if patterns.kind_of(piece) != "filling"
    )
    return list(islice(worded, _MOST_BESIDE))
