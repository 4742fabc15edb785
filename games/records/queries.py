"""Reads imports."""

import re
from collections.abc import Sequence
from typing import Any, cast

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.refusal import Refusal
from games.jobs.models import JobStatus
from games.play.models import Move
from games.play.table import Table
from games.records.models import Import, Loss, Problem, Record
from games.records.notation.written import ProblemJson, WarningJson
from games.records.previews import PreviewJson
from games.records.trees import Flat, of_moves

_HAS_GAMES, _HAS_PROBLEMS = (Exists(model.objects.filter(source=OuterRef("pk"))) for model in (Record, Problem))
# Read to its end, with no game to show for it. Without an original to download, text that was left out is kept.
IS_EMPTY = Q(~_HAS_GAMES, ~Q(_HAS_PROBLEMS, original=None), done__gte=F("total"))
# What anyone who studies a game must know. The other warnings quote text that is the owner's business.
_ABOUT_THE_PLAY = ("rule_changed", "result_in_doubt", "maybe_several_games", "variant_guessed")


class GamesWarningJson(WarningJson):
    game: str | None


class ImportJson(TypedDict):
    id: str
    status: JobStatus
    done: int
    total: int
    games: list[str]
    problems: list[ProblemJson]  # Each is a game that was left out.
    warnings: list[GamesWarningJson]
    preview: PreviewJson | None  # Until it is confirmed.


def find_import(import_id: str) -> Import:
    if re.fullmatch("[A-Za-z0-9]{12}", import_id) and (
        job := Import.objects.defer("text").filter(pk=import_id).first()
    ):
        return job
    raise Refusal("unknown_import", _("There is no such import."), 404)


def record_of(table: Table) -> Record | None:
    records = Record.objects.filter(game=table.game.pk).select_related("source").defer("source__text")
    return records.first() if table.is_imported else None


def tree_of(moves: Sequence[Move], record: Record | None) -> Flat:
    """A game's moves, with whatever notes it was imported with."""
    return (record and record.tree) or of_moves(moves, record.comments if record else {})


def game_ids(job: Import) -> list[str]:
    """In the file's order."""
    return list(job.records.order_by("pk").values_list("game_id", flat=True))


def import_json(job: Import) -> ImportJson:
    warnings = job.losses.order_by("line", "pk").values("line", "game", "code", "message")
    return {
        "id": job.pk,
        "status": job.status(job.total),
        "done": job.done,
        "total": job.total,
        "games": game_ids(job),
        "problems": list(job.problems.order_by("pk").values_list("report", flat=True)),
        "warnings": cast(list[GamesWarningJson], list(warnings)),
        "preview": job.preview,
    }


def like_warnings(job: Import) -> QuerySet[Loss, Any]:
    """Each message once, with its `first_line` and its number of `times`."""
    return (
        job.losses.values("message")
        .annotate(first_line=Min("line"), times=Count("pk"))
        .order_by("first_line", "message")
    )


def warnings_about_play(record: Record) -> list[str]:
    losses = Loss.objects.filter(game=record.game_id, code__in=_ABOUT_THE_PLAY)
    return list(losses.order_by("pk").values_list("message", flat=True))
