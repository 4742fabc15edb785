"""Reads who won and how, in whichever words or figures a record says it."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.families import family_of
from games.play.models import Reason
from games.records.notation import patterns
from games.records.notation.written import Result, Tag, Unreadable, Written
from games.rules import AnyRules, Side

TERMINATIONS = frozenset(Reason) - {Reason.UNKNOWN, Reason.UNFINISHED}
OPENTAFLS_RESULTS: dict[str, Result | None] = {"1": "first", "+1": "first", "-1": "second", "0": "draw"}
OPENTAFLS_RESULTS |= dict.fromkeys(("?", "*", ""))
_HOW = {
    Reason.RESIGNATION: patterns.compiled(r"\bresign"),
    Reason.TIMEOUT: patterns.compiled(r"^time$|\b(?:time[ -]?(?:out|forfeit)|(?:on|out of) time|flag)"),
    Reason.AGREEMENT: patterns.compiled(r"\bagree"),
    Reason.ABANDONMENT: patterns.compiled(r"\babandon"),
}
_ENDING = patterns.compiled(rf"\b(?:{patterns.ENDING})\b")


def side_called(rules: AnyRules, name: str) -> Side | None:
    colours = family_of(rules).notation.colours
    return next((side for side in rules.sides if patterns.side_called(name) in (side, colours.get(side))), None)


def first_in_a_score(rules: AnyRules) -> Side:
    """The side for which 1-0 is a win: White, if the game has one."""
    return side_called(rules, family_of(rules).notation.first_in_a_score) or rules.sides[0]


def note_ending(written: Written, rules: AnyRules, line: int, text: str, found: Mapping[str, str]) -> None:
    """`found` has those groups of `patterns.ENDING` that matched, or `winner`."""
    verb, how = found.get("verb", "won").lower(), found.get("how", "")
    name = found.get("side") or found.get("victor") or found.get("winner")
    if score := found.get("score"):
        name, verb = first_in_a_score(rules), "won" if score[0] == "1" else "lost"
    if "draw" in found:
        set_result(written, line, text, "draw")
    elif name:
        if not (side := side_called(rules, name)):
            message = _("This game has no side called “%(name)s”. Its sides are %(sides)s.")
            raise Unreadable(
                line, text, "unreadable", message % {"name": name.lower(), "sides": ", ".join(rules.sides)}
            )
        set_result(written, line, text, "first" if (side == rules.sides[0]) == verb.startswith("w") else "second")
    if "timeout" in found or re.search("time|flag", verb):
        _set_ending(written, line, Reason.TIMEOUT)
    elif "resignation" in found or verb.startswith("resign"):
        _set_ending(written, line, Reason.RESIGNATION)
    elif reason := _reason_in(how):
        _set_ending(written, line, reason)
    elif how:
        written.warn(line, "text_passed_over", _("Of “%(text)s”, only who won is kept."), text=text)


def note_result(written: Written, rules: AnyRules, tag: Tag) -> None:
    """For a tag or a cell that holds nothing but the result."""
    text = tag.value.lower().replace("\u2212", "-").rstrip(".!")
    named = [key for key, player in written.tags.items() if player.value.lower() == text and side_called(rules, key)]
    if re.fullmatch("ongoing|unfinished|in progress", text):
        written.is_ongoing = True
    elif text in OPENTAFLS_RESULTS:
        if result := OPENTAFLS_RESULTS[text]:
            set_result(written, tag.line, text, result)
    elif patterns.WINNER.fullmatch(text) or len(named) == 1:
        note_ending(
            written, rules, tag.line, tag.value, {"winner": text if patterns.WINNER.fullmatch(text) else named[0]}
        )
    elif ending := patterns.ENDING_ALONE.fullmatch(text):
        note_ending(written, rules, tag.line, tag.value, patterns.groups_of(ending))
    else:
        message = _("A result is the side that won, such as %(first)s, or draw, 1-0, 0-1 or ?.")
        raise Unreadable(tag.line, tag.value, "unreadable", message % {"first": rules.sides[0]})


def note_termination(written: Written, rules: AnyRules, tag: Tag) -> None:
    if tag.value.lower() in TERMINATIONS:
        _set_ending(written, tag.line, tag.value.lower())
        return
    if (ending := _ENDING.search(tag.value)) and ending["side"] and side_called(rules, ending["side"]):
        note_ending(written, rules, tag.line, tag.value, {"side": ending["side"], "verb": ending["verb"]})
    # With a side named in other words, and no result, the side to move may well not be the loser.
    if (reason := _reason_in(tag.value)) and (written.result or not patterns.WINNER.search(tag.value)):
        _set_ending(written, tag.line, reason)


def _reason_in(words: str) -> str | None:
    return next((reason for reason, pattern in _HOW.items() if pattern.search(words)), None)


def set_result(written: Written, line: int, text: str, result: Result) -> None:
    if written.result not in (None, result):
        raise Unreadable(line, text, "wrong_result", _("The record gives two results that differ. Remove one."))
    written.result = result


def _set_ending(written: Written, line: int, ending: str) -> None:
    if written.ending not in ("", ending):
        message = _("The record has the game end both by “%(earlier)s” and by “%(ending)s”, which is kept.")
        written.warn(line, "result_in_doubt", message, earlier=written.ending, ending=ending)
    written.ending = ending
