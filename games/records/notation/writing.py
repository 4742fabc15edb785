"""Writes a game as a document with tags, as a row of CSV, or as bare moves."""

import json
from collections.abc import Sequence
from itertools import groupby

from games.families import family_of
from games.play.clock import TimeControl
from games.play.models import Game, Move, Reason
from games.play.queries import name_of
from games.play.table import Table
from games.records.notation import comments
from games.records.notation.documents import Document, end_main_line
from games.records.notation.results import TERMINATIONS
from games.records.trees import Flat, built
from games.rules import AnyRules, Side, get_variant

Tags = Sequence[tuple[str, str]]

_HOW = {"resignation": " by resignation", "timeout": " on time", "agreement": " by agreement"}


def as_document(table: Table, tree: Flat, tags: Tags) -> Document:
    """`tags` are those that an imported game came with, or that its event gives it."""
    end_main_line(root := built(tree), table.game.ply)
    return Document(table.rules, game_tags(table, tags), root, table.game.reason)


def as_moves(table: Table, moves: Sequence[Move]) -> str:
    rows = [f"{number}. {_joined(table, halves)}" for number, halves in enumerate(_rows(moves), start=1)]
    game = table.game
    if table.has_result:
        how = _HOW.get(game.reason, "")
        rows.append(f"{game.winner.capitalize()} won{how}." if game.winner else f"Draw{how}.")
    return "\n".join(rows) + "\n"


def as_row(table: Table, moves: Sequence[Move]) -> str:
    """Only for a family whose notation is shared with other sites."""
    game, texts, counts = table.game, [], dict.fromkeys(map(str, table.rules.sides), 0)
    notation, before = family_of(table.rules).notation, game.start_position
    for move in moves:
        taken = [square for square in move.captures if square not in notation.unwritten_captures(before)]
        texts.append("x".join([move.text, *taken]))
        counts[move.side], before = counts[move.side] + len(taken), move.position
    result = notation.colours.get(Side(game.winner), "draw") if table.has_result else "ongoing"
    texts += ["timeout"] if game.reason == Reason.TIMEOUT else []
    return ",".join([" ".join(texts), *map(str, counts.values()), result.capitalize()]) + "\n"


def as_stored(game: Game, moves: Sequence[Move]) -> str:
    """For a game whose rules this site cannot read. Its tags say enough for a site that can."""
    names = game.imported or {seat.side: seat.player or "" for seat in game.seats.select_related("player")}
    start = {"switches": json.dumps(game.switches), "position": game.start_position, "turn": game.start_turn}
    tags = {"variant": game.variant, **names, "termination": game.reason, **start}
    lines = [f"[{key}:{comments.escaped(str(value), comments.IN_OPENTAFL)}]" for key, value in tags.items() if value]
    for number, halves in enumerate(_rows(moves), start=1):
        lines.append(f"{number}. {' '.join(move.text for half in halves for move in half)}")
    if game.winner or game.reason == Reason.AGREEMENT:
        lines.append(f"{game.winner.capitalize()} won." if game.winner else "Draw.")
    return "\n".join(lines) + "\n"


def game_tags(table: Table, brought: Tags) -> dict[str, str]:
    game, rules = table.game, table.rules
    # The variant always comes first. After a game with no moves, its repetition is what marks the next game.
    tags = {"variant": game.variant} | ({} if table.is_imported else _own_tags(table)) | dict(brought)
    tags |= {side: name_of(table, side) for side in rules.sides}
    tags["result"] = {"": "0", rules.sides[0]: "1"}.get(game.winner, "-1") if table.has_result else "?"
    is_told = game.reason not in ("", Reason.UNKNOWN, Reason.UNFINISHED)
    if is_told and (game.reason in TERMINATIONS or "termination" not in tags):
        tags["termination"] = game.reason
    return tags | rules_tags(game.variant, rules)


def rules_tags(variant: str, rules: AnyRules) -> dict[str, str]:
    """Those that say how the rules differ from the variant's."""
    named, tags = get_variant(variant).rules, {}
    if changed := dict(rules.dump_switches().items() - named.dump_switches().items()):
        tags["switches"] = json.dumps(changed, separators=(",", ":"), sort_keys=True)
    return tags | family_of(rules).notation.start_tags(rules, named)


def _own_tags(table: Table) -> dict[str, str]:
    control = table.control
    tags = {"event": "Rated game" if table.game.rated else "Unrated game", "date": f"{table.game.created_at:%Y.%m.%d}"}
    if control and not control.days:
        tags["time-control"] = _time_control(control)
    return tags


def _time_control(control: TimeControl) -> str:
    """As OpenTafl writes it. It has no way to say a least or a most time for one move."""
    periods = f" {control.period_s}/{control.periods}" if control.periods else ""
    increment = f" {control.increment_s}i" if control.increment_s else ""
    return f"{control.initial_s}{periods}{increment}"


def _rows(moves: Sequence[Move]) -> list[list[list[Move]]]:
    """Two turns to a row. A turn is a throw, if the game has dice, and then one side's steps."""
    turns: list[list[Move]] = []
    for _side, steps in groupby(moves, key=lambda move: move.side):
        if turns and not turns[-1][-1].side:
            turns[-1].extend(steps)
        else:
            turns.append(list(steps))
    return [turns[start : start + 2] for start in range(0, len(turns), 2)]


def _joined(table: Table, halves: list[list[Move]]) -> str:
    return " ".join(_marked(table, move) for half in halves for move in half)


def _marked(table: Table, move: Move) -> str:
    ending = table.game.reason if move.number == table.game.ply else ""
    return family_of(table.rules).notation.move_text(move.text, move.captures, move.position, ending)
