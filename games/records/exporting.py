"""Games as files to keep."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Literal

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.families import family_of
from games.live.database import query_and_release
from games.play.models import Game, Move, Seat
from games.play.table import Table
from games.records.models import Record
from games.records.notation import writing
from games.records.queries import tree_of
from games.rules import get_variant

Form = Literal["otg", "pgn", "csv", "txt"]
TagsByGame = Mapping[str, writing.Tags]

GAMES_A_PART = 20
WITH_TAGS = ("otg", "pgn")
_NO_TAGS: TagsByGame = {}


def history_ids(seats: QuerySet[Seat], form: Form, variant: str = "") -> list[str]:
    """Oldest first."""
    if variant:
        seats = seats.filter(game__variant=get_variant(variant).key)
    if form not in WITH_TAGS:
        if not variant:
            raise Refusal("bad_format", _("That form does not name its variant. Choose one, or export as otg."), 400)
        check_form(form, variant, is_custom=False)
        seats = seats.filter(game__custom=False, game__ply__gt=0)
    return list(seats.order_by("pk").values_list("game_id", flat=True))


def check_form(form: Form, variant: str, *, is_custom: bool) -> None:
    if form == "csv" and not family_of(get_variant(variant).rules).notation.is_shared_with_other_sites:
        raise Refusal("bad_format", _("CSV cannot hold the moves of this game. Export as otg."), 400)
    if form not in WITH_TAGS and is_custom:
        raise Refusal("bad_format", _("That form cannot hold house rules. Export as otg."), 400)


def texts(game_ids: Sequence[str], form: Form, tags: TagsByGame = _NO_TAGS) -> Iterator[str]:
    """A few games at a time. `tags` are added to those of a game that was played here."""
    for start in range(0, len(game_ids), GAMES_A_PART):
        batch, moves = game_ids[start : start + GAMES_A_PART], defaultdict(list)
        tables = {table.game.id: table for table in Table.load_many(batch)}
        for move in Move.objects.filter(game__in=batch).defer("remaining_ms", "reserves", "played_at"):
            moves[move.game_id].append(move)
        records = {record.game_id: record for record in Record.objects.filter(game__in=batch)}
        written = {
            key: _text(table, moves[key], records.get(key), tags.get(key, []), form) for key, table in tables.items()
        }
        for game in Game.objects.filter(pk__in=set(batch) - tables.keys()):
            written[game.id] = writing.as_stored(game, moves[game.id]) + "\n"
        yield "".join(written.get(game_id, "") for game_id in batch)


def _text(table: Table, moves: list[Move], record: Record | None, tags: writing.Tags, form: Form) -> str:
    if form == "csv":
        return writing.as_row(table, moves)
    if form == "txt":
        return writing.as_moves(table, moves) + "\n"
    document = writing.as_document(table, tree_of(moves, record), record.tags if record else tags)
    return (document.as_pgn() if form == "pgn" else document.as_opentafl()) + "\n"


def game_file(table: Table, form: Form) -> HttpResponse:
    check_form(form, table.game.variant, is_custom=table.game.custom)
    text = "".join(texts([table.game.id], form)).rstrip("\n") + "\n"
    return HttpResponse(text, headers=file_headers(f"{table.game.variant}-{table.game.id}", form))


def games_file(game_ids: Sequence[str], form: Form, name: str, tags: TagsByGame = _NO_TAGS) -> StreamingHttpResponse:
    """Sent as it is written, so that a long history takes no more memory than a short one."""
    parts = texts(game_ids, form, tags)

    async def stream() -> AsyncIterator[str]:
        while (part := await query_and_release(next, parts, None)) is not None:
            yield part

    return StreamingHttpResponse(stream(), headers=file_headers(name, form))


def file_headers(name: str, form: Form) -> dict[str, str]:
    return {
        "Content-Type": f"text/{'csv' if form == 'csv' else 'plain'}; charset=utf-8",
        "Content-Disposition": str(content_disposition_header(as_attachment=True, filename=f"{name}.{form}")),
    }
