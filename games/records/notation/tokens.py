"""The tokens of a line of moves, and where a remark takes over from them."""

import re

from games.records.notation import patterns
from games.records.notation.pieces import pieces_of

_ENDS = r"(?![^\s,;|\"'.)!])"
_FILLING = (
    rf"(?P<number>\d{{1,5}})\s?[.):](?!0\b)|[.\u2026!]++|[*_]{_ENDS}|(?P<nag>\$\d++)"
    rf"|(?P<label>{patterns.RESULT_LABEL})|{patterns.MOVES_LABEL}"
)
SQUARES_TOKEN = patterns.compiled(
    rf"(?:(?P<move>{patterns.SQUARES_MOVE}|stop)|{patterns.ENDING}|(?P<winner>{patterns.SIDE})|(?P<ongoing>ongoing)){_ENDS}"
    rf"|{_FILLING}|(?P<figure>\d++){_ENDS}|(?P<other>[^\s,;|\"'>]++)"
)
# The other games' moves are whatever their rules can read. A throw has commas in it.
OTHER_TOKEN = patterns.compiled(
    rf"(?:{patterns.ENDING}|(?P<winner>{patterns.SIDE})){_ENDS}|{_FILLING}"
    rf"|(?!stop\b|pass\b)(?P<other>[^\s,;\d]++){_ENDS}|(?P<move>[^\s,;]++(?:,\d)*+)"
)
SPEAKS_OF_A_RESULT = patterns.compiled(
    r"\b(?:won|wins?|winner|victory|lost|resign\w*|drawn?|result|timeout|out of time)\b"
)
_WORD_FOLLOWS = patterns.compiled(
    rf" (?!(?:{patterns.ENDING})\b|{patterns.RESULT_LABEL}|(?:{patterns.SIDE})\W*$)[^\W\d_]++(?!\w)"
)
OF_AN_ENDING = {"side", "victor", "score", "draw", "resignation", "timeout"}  # The groups that tell one.
_STARTS_WITH_A_WORD = re.compile(r"\W*+[^\W\d_]++(?!\w)")


def is_start_of_a_sentence(token: re.Match[str]) -> bool:
    """Words that would be a result alone are none in "Black wins a man"."""
    return bool(_WORD_FOLLOWS.match(token.string, token.end()))


def is_variation(text: str) -> bool:
    first = next((piece for _line, piece in pieces_of(text) if not piece.startswith("{")), "")
    return patterns.kind_of(first) == "moves" and not patterns.is_bare_turn(first) and not patterns.is_remark(first)


def is_remark_to_the_end(rest: str) -> bool:
    """Whether words among moves are a remark, and not a slip with more of the game behind it."""
    return bool(_STARTS_WITH_A_WORD.match(rest)) and (not patterns.count_moves(rest) or patterns.is_remark(rest))
