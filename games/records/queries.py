"""Reads imports."""

import re

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.refusal import Refusal
from games.bots.backlog import JobStatus
from games.play.table import Table
from games.records.models import Import, Record
from games.records.notation.written import ProblemJson


class ImportJson(TypedDict):
    id: str
    status: JobStatus
    done: int
    total: int
    games: list[str]
    problems: list[ProblemJson]


def find_import(import_id: str) -> Import:
    if re.fullmatch("[A-Za-z0-9]{12}", import_id) and (
        job := Import.objects.defer("text").filter(pk=import_id).first()
    ):
        return job
    raise Refusal("unknown_import", _("There is no such import."), 404)


def record_of(table: Table) -> Record | None:
    records = Record.objects.filter(game=table.game.pk).select_related("source").defer("source__text")
    return records.first() if table.is_imported else None


def game_ids(job: Import) -> list[str]:
    """In the file's order."""
    return list(job.records.order_by("pk").values_list("game_id", flat=True))


def import_json(job: Import) -> ImportJson:
    return {
        "id": job.pk,
        "status": job.status(job.total),
        "done": job.done,
        "total": job.total,
        "games": game_ids(job),
        "problems": list(job.problems.order_by("pk").values_list("report", flat=True)),
    }
