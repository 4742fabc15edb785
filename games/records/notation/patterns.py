"""How moves, tags and results are spelled. Each pattern takes time in line with the text."""

import re

_DASH = "[-\u2010-\u2015\u2212]"
_TIMES = "[x\u00d7]"
_GAP = r"\s{0,3}"
SQUARE = r"[a-s]\d{1,2}(?!\d)"

# K marks the king. After the captures come the marks for a threat, a win, or an opinion.
TAFL_MOVE = (
    rf"k?(?P<origin>{SQUARE}){_GAP}{_DASH}?{_GAP}(?P<target>{SQUARE})"
    rf"(?P<captures>(?:{_GAP}[/x\u00d7]{_GAP}k?{SQUARE})*+)(?:\+{{1,2}}|{_DASH}{{1,2}}+(?!{_DASH}))?[!?]{{0,2}}"
)
RESIGNS = rf"{_DASH}{{3}}|\u2014|resign(?:ed|s)?"
SIDE = "black|white|red|attackers|defenders"
RESULT = rf"(?:the\s)?(?P<side>{SIDE})\s+(?P<verb>won|wins?|resign(?:ed|s)?|lost)|(?P<draw>drawn?)"

KNOWN_TAGS = (
    *("event", "site", "date", "round", "attackers", "defenders", "white", "black", "red", "result", "termination"),
    *("annotator", "compiler", "time-control", "time-remaining", "variant", "switches", "position", "turn", "rules"),
)
_KNOWN_TAG = rf"\[(?:{'|'.join(KNOWN_TAGS)}):"
# A bracket that is never closed stops short of the next game's tags.
_BRACKET = rf"\[(?:(?!\n[^\S\n]*+{_KNOWN_TAG})[^\]])*+\]?"


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


PIECE = compiled(rf"{_BRACKET}|[^\[\s][^\[\n]*+")
LINE = compiled(r"\S[^\n]*+")
ANY_KNOWN_TAG = compiled(_KNOWN_TAG)
TAG = re.compile(r"\[(?P<key>[A-Za-z][A-Za-z-]{0,30}):(?P<value>.*)\]", re.DOTALL)
BARE_TAG = compiled(r"(?P<rules>dim:\d)|(?P<position>/[\dtk]++/)")
TURN_NUMBER = compiled(r"[\"']?(\d{1,5})[^\S\n]?[.):](?!\d{1,2}\.)")
VARIATION = compiled(r"\d{1,5}[a-z]?\.\d{1,5}\.\d{1,5}[a-z]\.")
RESULT_LINE = compiled(rf"[\"']?(?:{RESULT})\W*+")
HEADER_LINE = compiled(rf"\W*+(?:(?:{SIDE}|moves?|no|turn)\b\W*+){{2,3}}")
ROW = compiled(r"[,;\t|][\s\"']{0,4}\d{1,3}(?:\.0)?[\s\"']{0,4}[,;\t|][\s\"']{0,4}\d{1,3}\b")
# What tells a line of moves from a title: two squares, a throw, a numbered point, or nothing but points.
MOVES_LINE = compiled(
    rf"\bk?{SQUARE}{_GAP}(?:{_DASH}|{_TIMES})?{_GAP}{SQUARE}|\b[1-6],[1-6],[1-6]\b"
    rf"|^\W{{0,3}}\d{{1,5}}[.)]\s*+k?{SQUARE}|^{SQUARE}\s*+$"
)
TAFL_MOVES = compiled(TAFL_MOVE)
