"""Finds the rules that a written game's tags give, and plays it through by them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from accounts.refusal import Refusal
from games.families import family_of, rulestrings
from games.play import positions
from games.play.actions.importing import Played, Replay
from games.play.messages import check_position_length
from games.play.models import Reason
from games.play.refusals import refusal_for
from games.records.notation.reading import named_variant
from games.records.notation.written import Tag, Unreadable, Written, WrittenMove
from games.rules import AnyRules, BadSwitches, Chance, Choice, Outcome, Rules, RulesError, get_variant
from games.rules.protocol import Move, State

Terms = tuple[str, AnyRules]  # A variant's key, and the rules, which may differ from its own.

_SWITCHES = TypeAdapter(dict[str, Any])


def replay(written: Written, variant: str, rules: AnyRules) -> Replay:
    """Raises Unreadable."""
    state, notation = rules.start(), family_of(rules).notation
    moves: list[Played] = []
    try:
        # A bare "resigned" stands where the other side's move would.
        for move in [*written.moves, *([None] if written.ending and not written.result else [])]:
            if moves and (step := notation.unwritten_step(moves[-1]["position"], move.move if move else "")):
                state, played = play(rules, state, WrittenMove(written.line, step, step))
                moves.append(played)
            if move:
                state, played = play(rules, state, move)
                moves.append(played)
        outcome = _outcome(rules, state, written)
    except Unreadable as error:
        error.ply = len(moves)
        raise
    return {
        "variant": variant,
        "switches": rules.dump_switches(),
        "start": {"position": rules.format_position(rules.start()), "turn": rules.side_to_move(rules.start())},
        "moves": moves,
        "state": rules.dump_state(state),
        "outcome": {"winner": outcome.winner, "reason": outcome.reason},
        "names": {side: written.tags[side].value if side in written.tags else "" for side in rules.sides},
    }


def plies_of(written: Written, game: Replay) -> Iterator[tuple[int, WrittenMove]]:
    """Each written move with its number in the game, which may have steps that the record left out."""
    plies = enumerate(game["moves"], start=1)
    for move in written.moves:
        yield next(ply for ply, played in plies if played["move"] != "stop" or move.move == "stop"), move


def play(rules: Rules[State, Move], state: State, written: WrittenMove) -> tuple[State, Played]:
    turn = rules.turn(state)
    try:
        if positions.is_final(turn):
            raise Refusal("game_over", _("The game was over before this move. Is the variant right?"))
        move = positions.parse_move(rules, state, written.move)
    except Refusal as refusal:
        raise Unreadable(written.line, written.written, refusal.code, refusal.message) from refusal
    played, after = positions.as_json(rules, state, move, is_throw=isinstance(turn, Chance)), rules.apply(state, move)
    if written.captures:
        _check_captures(rules, state, written, set(played["captures"]))
    return after, {**played, "position": rules.format_position(after), "forced": positions.is_forced(turn)}


def _check_captures(rules: Rules[State, Move], before: State, written: WrittenMove, taken: set[str]) -> None:
    if written.captures == taken:
        return
    if written.captures == taken - family_of(rules).notation.unwritten_captures(rules.format_position(before)):
        return
    message = _(
        "The record has this move take %(written)s, but by these rules it takes %(taken)s. Is the variant right?"
    )
    values = {"written": ", ".join(sorted(written.captures)[:20]), "taken": ", ".join(sorted(taken)) or _("nothing")}
    raise Unreadable(written.line, written.written, "wrong_captures", message % values)


def _outcome(rules: Rules[State, Move], state: State, written: Written) -> Outcome:
    turn, stated = rules.turn(state), _stated(rules, state, written)
    if isinstance(turn, Choice | Chance):
        return stated or Outcome(None, Reason.UNFINISHED)
    if stated and (stated.winner != turn.winner or stated.reason != Reason.UNKNOWN) and not positions.is_final(turn):
        return stated
    if stated and written.result and stated.winner != turn.winner:
        last = written.moves[-1] if written.moves else WrittenMove(written.line, "", "")
        message = _("By these rules the last move ends the game, but not as the record says. Is the variant right?")
        raise Unreadable(last.line, last.written or None, "wrong_result", message)
    return turn


def _stated(rules: Rules[State, Move], state: State, written: Written) -> Outcome | None:
    first, second = rules.sides
    if written.result:
        return Outcome({"first": first, "second": second}.get(written.result), written.ending or Reason.UNKNOWN)
    if written.ending in (Reason.RESIGNATION, Reason.TIMEOUT):
        return Outcome(second if rules.side_to_move(state) == first else first, written.ending)
    return Outcome(None, written.ending) if written.ending in (Reason.AGREEMENT, Reason.ABORTED) else None


def terms_of(written: Written, variant: str | None) -> Terms | None:
    """`variant` is for a game whose tags name none. None if neither says. Raises Unreadable."""
    tags, key = written.tags, named_variant(written)
    if key is None and "rules" in tags:
        with _errors_at(tags["rules"]):
            key, described = rulestrings.read(tags["rules"].value)
        return key, _adjusted(described, written)
    if key is None and "variant" in tags and tags["variant"].value:
        with _errors_at(tags["variant"]):
            get_variant(tags["variant"].value)
    if not (key := key or variant):
        return None
    rules = get_variant(key).rules
    if "rules" in tags and family_of(rules).notation.is_shared_with_other_sites:
        with _errors_at(tags["rules"]):
            return key, _adjusted(rules, written, *rulestrings.start_of(tags["rules"].value))
    return key, _adjusted(rules, written)


def _adjusted(rules: AnyRules, written: Written, position: str | None = None, turn: str | None = None) -> AnyRules:
    """By the tags for switches and the start. All at once, as the switches decide which positions are possible."""
    switches, start, side = map(written.tags.get, ("switches", "position", "turn"))
    if not (switches or start or side or position or turn):
        return rules
    position, turn = (start and start.value) or position, (side and side.value.lower()) or turn
    with _errors_at(start or side or written.tags.get("rules") or switches or Tag(written.line, "")):
        check_position_length(position)
        try:
            changes = _SWITCHES.validate_json(switches.value.lower() or "{}") if switches else None
            return rules.customise(changes, position or None, turn or None)
        except (ValidationError, BadSwitches) as error:
            said = (
                refusal_for(error).message
                if isinstance(error, BadSwitches)
                else _("The switches must be a JSON object.")
            )
            raise Unreadable(switches.line if switches else written.line, None, "bad_rules", said) from error


@contextmanager
def _errors_at(tag: Tag) -> Iterator[None]:
    try:
        yield
    except (Refusal, RulesError) as error:
        refusal = refusal_for(error) if isinstance(error, RulesError) else error
        raise Unreadable(tag.line, None, refusal.code, refusal.message) from error
