"""Cuts text into its pieces: a row, a tag, a comment, a variation, or what else a line holds between those."""

import re
from collections.abc import Iterator

from games.records.notation import patterns
from games.records.trees import DEEPEST

# A bracket that is never closed stops short of the next one that starts a line.
_BRACKET = r"\[(?:(?!\n[^\S\n]*+\[)[^\]])*+\]?"
_BRACES = r"\{[^{}]*+\}"


def _parentheses(depth: int) -> str:
    """They end before a blank line, a tag or a turn such as `2)`, so that a stray one swallows no game."""
    inner = f"|{_parentheses(depth - 1)}" if depth else ""
    return rf"\((?:[^(){{}}\n]++|\n(?![^\S\n]*+(?:[\n\[]|\d++\)))|{_BRACES}{inner})*+\)"


_PIECE = patterns.compiled(
    rf"(?P<row>{patterns.ROW})|{patterns.PGN_TAG.pattern}|{_BRACKET}|{_BRACES}|{_parentheses(DEEPEST)}"
    r"|[{(][^\n]*+|(?P<text>[^\[\s>][^\[\n{(]*+)",
    re.MULTILINE,
)
_PROSE = re.compile(r"(?P<row>(?!))|[^\[\n]++")


def next_piece(text: str, start: int = 0) -> re.Match[str] | None:
    """The `>` of a quoted post is in no piece. Parentheses and braces within prose are part of it."""
    piece = _PIECE.search(text, start)
    is_cut_short = piece and piece["text"] and text.startswith(("(", "{"), piece.end())
    if piece and is_cut_short and patterns.kind_of(piece[0].strip()) == "prose":
        return _PROSE.match(text, piece.start())
    return piece


def pieces_of(text: str, line: int = 1) -> Iterator[tuple[int, str]]:
    """Each with the line on which it starts."""
    start = end = 0
    while piece := next_piece(text, end):
        line += text.count("\n", start, piece.start())
        start, end = piece.span()
        yield line, piece[0].strip()
