"""Tables with a game in each row. Their columns are found by their headers or else by their contents."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from games.records.notation import patterns

_SEPARATORS = ("\t", ";", ",", "|")
_HEADERS = {
    "moves": "moves|move ?(list|text)|(game )?record|notation|pgn|transcript",
    "result": "result|winner|outcome|victor|won|won by|winning (side|colou?r)",
    "termination": "termination|reason|ending|end|method",
    "variant": "variant|rules|rule ?set",
}
_SIDES_HEADER = patterns.compiled(rf"(?:(?:player|name) )?({patterns.SIDE})(?: player| name)*")
_COUNTS_HEADER = patterns.compiled(
    rf"({patterns.SIDE})(?: s)? (?:captures|captured|taken)|captures (?:by )?({patterns.SIDE})"
)
_NUMBER = re.compile(r"[\d.]*")
# A row runs on over line ends while it is inside quotes.
_LINE = re.compile(r'(?:[^\n"]++|(?<![^,;\t|\n ])"[^"]*+"(?:"[^"]*+")*+(?![^,;\t|\n ])|")*+')
_NEXT_LINE = re.compile(r"[\s>]*+(?:[-|:+ ]++$[\s>]*+)?", re.MULTILINE)  # Markdown rules a header off.
_OPENS_WITH_A_THROW = re.compile(r"\d++\.++\s*+[1-6],[1-6],[1-6]\s")  # Its commas part no cells.
_MAY_START_TABLE = patterns.compiled("|".join([patterns.SQUARE, r"\d,\d,\d", patterns.SIDE, *_HEADERS.values()]))


class Table(NamedTuple):
    separator: str
    header: str = ""  # Its line, if it has one.


class Cell(NamedTuple):
    meaning: str  # moves, result, a side followed by " captures", a tag's key, or "" if nothing says.
    text: str


def row_at(text: str, start: int) -> str:
    return match[0] if (match := _LINE.match(text, start)) else ""


def table_at(text: str, start: int, *, may_lack_header: bool) -> Table | None:
    """If the line that starts here is a table's header, or its first row."""
    end = text.find("\n", start)
    first = text[start : end if end >= 0 else None]
    if _OPENS_WITH_A_THROW.match(first):
        return None
    for separator in filter(first.__contains__, _SEPARATORS if _MAY_START_TABLE.search(first) else ()):
        cells = _cells(row_at(text, start), separator)
        if any(map(_holds_moves, cells)):
            if may_lack_header and _is_game(cells) and not (separator == "," and _is_sentence(first, cells)):
                return Table(separator)
        elif (gap := _NEXT_LINE.match(text, start + len(first))) and _is_header(
            cells, _cells(row_at(text, gap.end()), separator)
        ):
            return Table(separator, first)
    return None


def cells_of(row: str, table: Table) -> Iterator[Cell]:
    """The moves come last, as other cells may say how to read them."""
    cells = _cells(row, table.separator)
    meanings = [*map(_meaning, _cells(table.header, table.separator)), *[""] * len(cells)][: len(cells)]
    column = max(
        range(len(cells)),
        key=lambda n: (_holds_moves(cells[n]), meanings[n] == "moves" and not cells[n].isdecimal(), len(cells[n])),
        default=None,
    )
    named = list(zip(meanings, cells, strict=True))
    has_winner = any(meaning == "result" and _is_result(cell) for meaning, cell in named)
    for index, (meaning, cell) in enumerate(named):
        if index == column or not cell:
            continue
        if meaning in patterns.SIDES and cell.isdecimal():
            yield Cell(f"{meaning} captures", cell)
        elif meaning == "result" and has_winner and not _is_result(cell):
            yield Cell("termination", cell)
        elif "result" not in meanings and meaning != "termination" and patterns.RESULT_LINE.fullmatch(cell):
            yield Cell("result", cell)
        elif meaning == "moves":
            yield Cell("length" if cell.isdecimal() else "", cell)
        else:
            yield Cell(meaning or ("result" if _is_result(cell) else ""), cell)
    if column is not None:
        yield Cell("moves", cells[column])


def _cells(row: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])]
    return [row]


@lru_cache(maxsize=256)
def _meaning(header: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", header.lower()))
    if counts := _COUNTS_HEADER.fullmatch(words):
        return f"{patterns.side_called(counts[1] or counts[2])} captures"
    if side := _SIDES_HEADER.fullmatch(words):
        return patterns.side_called(side[1])
    known = (meaning for meaning, pattern in _HEADERS.items() if re.fullmatch(pattern, words))
    key = next(known, words.replace(" ", "-"))
    return key if re.fullmatch(patterns.TAG_KEY, key) else ""


def _holds_moves(cell: str) -> bool:
    first_line = cell.partition("\n")[0]
    return not _NUMBER.fullmatch(cell) and patterns.kind_of(first_line) == "moves" and not patterns.is_bare_turn(cell)


def _is_result(cell: str) -> bool:
    return bool(patterns.WINNER.fullmatch(cell) or patterns.RESULT_LINE.fullmatch(cell))


def _is_header(cells: Sequence[str], below: Sequence[str]) -> bool:
    """A table of one game's turns has moves in two columns, or nothing beside them but their numbers."""
    meanings = list(map(_meaning, cells))
    if not any(meaning in _HEADERS or meaning in patterns.SIDES for meaning in meanings) or len(below) < 2:
        return False
    if any(map(str.isdecimal, cells)):  # It is a row, though a bad one.
        return False
    with_moves = [meaning for meaning, cell in zip(meanings, below, strict=False) if _holds_moves(cell)]
    others = [cell for cell in below if not _holds_moves(cell) and not _NUMBER.fullmatch(cell)]
    if "result" in meanings:
        return not set(with_moves) & set(patterns.SIDES)
    return bool(others) and ("moves" in with_moves or (len(with_moves) == 1 and with_moves[0] not in patterns.SIDES))


def _is_game(cells: Sequence[str]) -> bool:
    """With no header to go by: one cell has a game's first moves, and it does not simply begin the line."""
    with_moves = [cell for cell in cells if _holds_moves(cell)]
    if len(with_moves) != 1 or len(with_moves[0].split()) < 2:
        return False
    if (turn := patterns.TURN_NUMBER.match(with_moves[0])) and int(turn["number"]) != 1:
        return False
    words = [cell for cell in cells if cell != with_moves[0] and not _NUMBER.fullmatch(cell)]
    return any(map(_is_result, words)) or (bool(words) and cells.index(words[0]) < cells.index(with_moves[0]))


def _is_sentence(line: str, cells: Sequence[str]) -> bool:
    return ", " in line and not any(map(_is_result, cells))
