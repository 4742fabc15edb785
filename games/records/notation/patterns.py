"""How moves, tags and results are spelled. Each pattern takes time in line with the text."""

import re
from itertools import islice
from typing import Literal

from games.families import FAMILIES
from games.rules import VARIANTS

_DASH = "[-\u2010-\u2015\u2212]"
_GAP = r"\s{0,3}"
SQUARE = r"[a-s]\d{1,2}(?!\d)"

# A letter may name the piece. OpenTafl marks a jump with ^ and a further move in a run with =.
# After the captures come the marks for a threat, a win, or an opinion.
SQUARES_MOVE = (
    rf"[kcn]?(?P<origin>{SQUARE}){_GAP}(?:{_DASH}|\^=?|=)?{_GAP}(?P<target>{SQUARE})"
    rf"(?P<captures>(?:{_GAP}[/x\u00d7]{_GAP}[kcn]?{SQUARE})*+)"
    rf"(?P<mark>\+{{1,2}}|{_DASH}{{1,2}}+(?!{_DASH}))?(?P<opinion>[!?]{{0,2}})"
)
SIDES = sorted({side for variant in VARIANTS.values() for side in variant.rules.sides})
SIDE = "|".join(f"{side}?" if side.endswith("s") else side for side in SIDES)
_TO = rf"\s?(?:{_DASH}|:)\s?"
ENDING = (
    rf"(?:(?:the\s)?(?P<side>{SIDE})\s(?:ha(?:s|ve)\s)?(?P<verb>won|wins?|resign(?:ed|s)?|los(?:t|es?)"
    r"|r[au]n\sout\sof\stime|timed?\s?out|flagged)(?:\sthe\sgame)?"
    rf"|(?:won\sby|(?:victory|win)\s(?:for|to))\s(?:the\s)?(?P<victor>{SIDE})"
    rf"|(?P<score>1{_TO}0|0{_TO}1)|(?P<draw>(?:game\s|a\s)?drawn?|1/2{_TO}1/2|\u00bd{_TO}\u00bd|0\.5{_TO}0\.5))"
    rf"(?:\s(?:on|by)\s(?P<how>[a-z]{{1,20}}(?:\s(?!{SIDE})[a-z]{{2,20}}\b)?))?"
    rf"|(?P<resignation>{_DASH}{{3}}|\u2014|resign(?:ed|s)?)|(?P<timeout>timeout)"
)
# What may stand before a result, or before moves. `play` is from a playing site's text protocol.
RESULT_LABEL = r"(?:result|winner|outcome)\s?:\s*+"
MOVES_LABEL = rf"(?:moves|game(?:\s\d++)?|{SIDE})\s?:\s*+|play\s++(?:(?=\w++\sresign)|(?:{SIDE})\s++)"
TAG_KEY = "[a-z][a-z-]{0,30}"
KNOWN_TAGS = (
    *("event", "site", "date", "round", *SIDES, "result", "termination"),
    *("annotator", "compiler", "time-control", "time-remaining", "variant", "switches", "position", "turn", "rules"),
)

_CELL, _BAR, _PAD = r"[^,;\t|\n]", r"[,;\t|]", r"[ \"']{0,4}+"
_COUNT = rf"{_BAR}{_PAD}\d{{1,3}}(?:\.0)?{_PAD}"
# Perhaps an index, then all the moves in one cell, then two counts.
_MOVES_CELL = rf"(?={_CELL}*?(?:{SQUARE}|timeout)|{_CELL}*+{_COUNT}{_COUNT}{_BAR}{_PAD}[a-z]){_CELL}*+|{_PAD}"
ROW = (
    rf"^(?![{{(\[])(?:{_PAD}(?P<index>\d*+){_PAD}{_BAR})?(?P<moves>{_MOVES_CELL})"
    rf"(?P<counts>{_COUNT}{_COUNT})(?!\w)(?P<rest>[^\n]*+)"
)
_NUMBER = r"(?:[\"']|\| ?)?(?P<number>\d{1,5})(?:\s?[.):](?!\d{1,2}\.)|(?=\s|[,;|]\W{0,3}[a-z])|$)"


def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | flags)


TAG = compiled(rf"\[\s*+(?P<key>{TAG_KEY})\s*+:(?P<value>.*)\]", re.DOTALL)
PGN_TAG = compiled(r'\[\s*+(?P<name>[a-z]\w*+)\s*+["\u201c](?P<quoted>(?:[^"\u201d\n\\]|\\.)*+)["\u201d]\s*+\]')
LABEL = compiled(rf"(?:^|[,;]\s*+)({SIDE}|event|site|date|round|variant)\s?:\s*+")
BARE_TAG = compiled(r"(?P<rules>dim:\d)|(?P<position>/[\dtkcn]++/)")
TURN_NUMBER = compiled(_NUMBER)
FIRST_TURN = compiled(r"(?:[\"']|\| ?)?1(?:\s?[.):](?!\s?[.\u2026]|\d{1,2}\.)|\s|[,;|]\W{0,3}[a-z]|$)")
ENDS_GAME = compiled(rf"(?:(?:^|[\s,;|])(?:{ENDING}|\*)|{_BAR}{_PAD}(?:{SIDE}|ongoing))\W{{0,3}}$")
USUAL_ROW = compiled(ROW)
CELL = compiled(rf"{_CELL}++")
RESULT_CELL = compiled(rf"{_PAD}(?:{ENDING}|{SIDE}|ongoing|[\d.]*+)[\s.\"']*+")
RESULT_LINE = compiled(
    rf"(?!resign|timeout|{_DASH})(?:(?:{RESULT_LABEL})?(?:{ENDING})|{RESULT_LABEL}(?:{SIDE}))[\s.!]*+"
)
ENDING_ALONE = compiled(rf"(?:{ENDING})[\s.!]*+")
WINNER = compiled(SIDE)
ANY_SQUARES_MOVE = compiled(rf"\b{SQUARES_MOVE}")
# A line that keeps two games apart, whatever they hold.
DIVIDER = compiled(r"^[^\S\n]*+=== \d{1,9} ===[^\S\n]*+$", re.MULTILINE)

Kind = Literal["moves", "ending", "variation", "filling", "prose"]

# OpenTafl's address: a turn, and for each variation within it, its number and its own turn.
VARIATION = compiled(r"\d{1,5}[a-z]{0,2}(?:\.\d{1,5}\.\d{1,5}[a-z]{1,2})++(?:\.|(?=\s))")
_HEADER = rf"\W*+moves\W++(?:(?:{SIDE}|captures)[\W_]++){{0,4}}result\W*+"
_FILLING = compiled(rf"[\s,;|\"']*+|[\W_]{{3,}}+|{_HEADER}|\W*+(?:(?:{SIDE}|moves?|no|turn)\b\W*+){{2,3}}")
_ENDING_LINE = compiled(rf"(?:{_NUMBER}|play)?[\s,;|\"']*+(?:(?:{ENDING}|\*)[\s,;|\"'.!_]*+){{1,2}}")
_MOVES_LABEL = compiled(MOVES_LABEL)
_WORD = compiled(
    rf"(?<![\w-])(?!(?:{SIDE}|won|wins?|resign(?:ed|s)?|timeout|draw|ongoing|stop|pass)\b)[^\W\d_]{{2,}}+(?![\w-])"
)
_TWO_WORDS = compiled(r"(?:\s++[^\W\d_]++\b){2}")
_ONE_WORD_ASKED = compiled(r"\s++[^\W\d_]++\?")
_MOST_COUNTED = 50
_PAIR = rf"[kcn]?{SQUARE}{_GAP}(?:{_DASH}{_GAP}\w|[x^=]{{0,2}}{SQUARE})|\w{{1,4}}{_DASH}{SQUARE}"
_NUMBERED = "|".join(
    filter(None, ["$", f"[kcnx]?{SQUARE}", r"stop\b", *(f.notation.numbered_line for f in FAMILIES.values())])
)
_BARE = "|".join(filter(None, (family.notation.bare_line for family in FAMILIES.values())))
_MOVES_LINE = compiled(
    rf"(?:{_NUMBER}[\W_]*+(?:{_NUMBERED}))"
    rf"|(?:\d{{1,5}}\W++)?\W{{0,3}}(?:{_PAIR})"  # Two squares.
    rf"|(?:\d{{1,5}}\.\s++)?(?:{_BARE})"
    rf"|(?:x?{SQUARE}\W*+)++$"  # Nothing but points.
)


def kind_of(line: str) -> Kind:
    """For a line with no brackets."""
    if VARIATION.match(line):
        return "variation"
    if _ENDING_LINE.fullmatch(line) or RESULT_LINE.fullmatch(line):
        return "ending"
    if _FILLING.fullmatch(line):
        return "filling"
    if label := _MOVES_LABEL.match(line):
        line = line[label.end() :]
    if _MOVES_LINE.match(line):
        return "prose" if _is_about_a_move(line) else "moves"
    return "moves" if count_moves(line) >= 2 and not is_remark(line) else "prose"


def count_moves(text: str) -> int:
    return sum(1 for _move in islice(ANY_SQUARES_MOVE.finditer(text), _MOST_COUNTED))


def is_remark(text: str) -> bool:
    """Whether it has more words than moves. Otherwise it is moves, with a slip among them."""
    return sum(1 for _word in islice(_WORD.finditer(text), _MOST_COUNTED)) > count_moves(text)


def _is_about_a_move(line: str) -> bool:
    """As in "g1-g3 was a mistake", or "h1-h3 next?"."""
    move = ANY_SQUARES_MOVE.match(line)
    if move and _ONE_WORD_ASKED.fullmatch(line, move.end()):
        return True
    return bool(move and _TWO_WORDS.match(line, move.end()) and is_remark(line))


def is_bare_turn(text: str) -> bool:
    """A turn's number and nothing else."""
    return bool(re.fullmatch(r"\W*+\d++\W*+", text))


def groups_of(match: re.Match[str]) -> dict[str, str]:
    return {name: text for name, text in match.groupdict().items() if text}


def side_called(word: str) -> str:
    """A record may name a side in the singular."""
    return word.lower() if word.lower() in SIDES else f"{word.lower()}s"


def tag_in(piece: str) -> tuple[str, str] | None:
    """A key and its value. A comment may look like one too."""
    if bare := BARE_TAG.match(piece):
        return str(bare.lastgroup), piece
    if pgn := PGN_TAG.fullmatch(piece):
        key = re.sub("(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", "-", pgn["name"]).lower()[:31]
        value = re.sub(r"\\(.)", r"\1", pgn["quoted"])
        return {"fen": "position"}.get(key, key), value if value.strip("?.") else ""
    return (tag["key"].lower(), tag["value"]) if (tag := TAG.fullmatch(piece)) else None
