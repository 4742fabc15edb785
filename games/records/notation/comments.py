"""A move's comment, mark, arrows and circles, as the text between a format's brackets.

Neither format can escape a character, so one that would be misread is written as HTML does, like `&#93;`.
Arrows and circles are commands in the comment, as in PGN: `[%cal Gd1d3]` and `[%csl Rd4]`. OpenTafl's comments end at
a square bracket, so there the commands are in braces, and one more holds the mark.
"""

import re
import sys

from games.families.base import SHAPE_COLOURS
from games.records.notation.patterns import SQUARE
from games.records.trees import MARKS, Node, is_shape
from games.rules import AnyRules

_ALWAYS = r"&(?=#\d)|=(?===)|[\x00-\x08\x0b-\x1f\x85\u2028\u2029\ufeff\u200b\u200e\u200f\ufffd]"
IN_PGN = re.compile(rf"{_ALWAYS}|[{{}}]|\[(?=%(?:cal|csl|mark) )")
IN_PGN_TAG = re.compile(rf"{_ALWAYS}|\u201d")
IN_OPENTAFL = re.compile(rf"{_ALWAYS}|[][|]|\{{(?=%)|\A(?i:[rv](?=(?:ules|ariant)\s*:))|\A\w(?=\w*\s*[\"\u201c])")
_ESCAPE = re.compile(r"&#([1-9][0-9]{0,6});")
_COMMAND = re.compile(r"[\[{]%(cal|csl|mark) ([^][{}]{1,2000})[\]}]")
_SHAPE = re.compile(rf"([GRBY])(?:({SQUARE})({SQUARE})|(\w+)(?:-(\w+))?)")


def escaped(text: str, misread: re.Pattern[str]) -> str:
    return misread.sub(lambda found: f"&#{ord(found[0])};", text)


def unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return escape[0] if 0xD800 <= (code := int(escape[1])) < 0xE000 or code > sys.maxunicode else chr(code)

    return _ESCAPE.sub(character, text)


def for_pgn(node: Node) -> str:
    return " ".join(filter(None, [escaped(node.comment, IN_PGN), *(f"[%{each}]" for each in _commands(node))]))


def for_opentafl(node: Node) -> str:
    commands = [*_commands(node), *([f"mark {node.mark}"] if node.mark else [])]
    return " ".join(filter(None, [escaped(node.comment, IN_OPENTAFL), *(f"{{%{each}}}" for each in commands)]))


def _commands(node: Node) -> list[str]:
    written: dict[str, list[str]] = {"cal": [], "csl": []}
    for colour, *points in map(str.split, node.shapes):
        joint = "" if all(re.fullmatch(SQUARE, point) for point in points) else "-"
        written["cal" if points[1:] else "csl"].append(colour[0].upper() + joint.join(points))
    return [f"{name} {','.join(shapes)}" for name, shapes in written.items() if shapes]


def read_into(node: Node, text: str, rules: AnyRules) -> None:
    """A command that cannot be read stays in the comment."""

    def obey(command: re.Match[str]) -> str:
        if command[1] == "mark" and command[2] in MARKS:
            node.mark = command[2]
            return ""
        shapes = [_shape(each.strip()) for each in command[2].split(",")]
        if command[1] == "mark" or not all(is_shape(rules, shape) for shape in shapes):
            return command[0]
        node.shapes = sorted({*node.shapes, *shapes})
        return ""

    node.comment = "\n".join(filter(None, [node.comment, unescaped(_COMMAND.sub(obey, text).strip())]))


def _shape(text: str) -> str:
    if not (found := _SHAPE.fullmatch(text)):
        return ""
    letter, *points = filter(None, found.groups())
    return " ".join([next(colour for colour in SHAPE_COLOURS if colour[0].upper() == letter), *points])
