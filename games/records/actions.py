"""Bringing games in, and deleting them again."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.jobs.models import cancel, enqueue
from games.jobs.queue import Json
from games.play.actions.importing import store_imported
from games.play.models import Game
from games.records import originals, previews, queries
from games.records.models import Import, Loss, Original, Problem, Record
from games.records.notation.splitting import cleaned, split
from games.records.signals import games_imported
from games.rules import get_variant

MOST_BYTES = 10_000_000
MOST_GAMES = 30_000
EMPTY_KEPT = timedelta(days=7)  # Time to mend what was left out.
_DELETED_AT_ONCE = 20  # SQLite's one writer has moves to store in between.

_PLAYER_KB = rates.Rate("imported_kb", "30000/hour")
_ADDRESS_KB = rates.Rate("address_imported_kb", "100000/hour")


def too_large() -> Refusal:
    message = _("An import has at most %(megabytes)d MB and %(games)d games. Bring it in parts.")
    return Refusal("too_large", message % {"megabytes": MOST_BYTES // 10**6, "games": MOST_GAMES}, 413)


def request_import(
    owner: Player,
    network: str,
    brought: str | bytes,
    variant: str | None,
    name: str = "",
    *,
    previews_first: bool = False,
) -> Import:
    """Takes a paste, or a file's bytes. Leaves the reading to the servers."""
    size = len(originals.bytes_of(brought))
    _PLAYER_KB.spend(owner.pk, cost=size // 1000 + 1)
    _ADDRESS_KB.spend(network, cost=size // 1000 + 1)
    originals.check_room(owner, size)
    return create_import(owner, brought, variant, name, previews_first=previews_first)


def create_import(
    owner: Player,
    brought: str | bytes,
    variant: str | None,
    name: str,
    delay: timedelta = timedelta(),
    *,
    previews_first: bool = False,
    is_archive: bool = False,
) -> Import:
    key, content = get_variant(variant).key if variant else "", originals.bytes_of(brought)
    if len(content) > MOST_BYTES:
        raise too_large()
    text, warnings = originals.text_of(brought)
    text = cleaned(text)
    if (total := sum(1 for _entry in islice(split(text), MOST_GAMES + 1))) > MOST_GAMES:
        raise too_large()
    job = Import(
        owner=owner, name=cleaned(name)[:100], variant=key, text=text, total=total, requested_at=timezone.now()
    )
    job.is_archive = is_archive
    if previews_first:
        job.preview = {**previews.empty_preview(), "warned": len(warnings), "first_warnings": warnings}
    with transaction.atomic():
        job.save(force_insert=True)
        Original.objects.create(source=job, content=content)
        Loss.objects.bulk_create(Loss(source=job, **each) for each in warnings)
        enqueue(Import.JOB, job.pk, delay)
    return job


@transaction.atomic
def add_results(job: Import, results: Sequence[Json]) -> bool:
    """False if the import was deleted, or another server got there first."""
    is_last = job.done + len(results) >= job.total
    if job.preview is not None:
        return _add_to_preview(job, results, is_last=is_last)
    if not job.advance(len(results), **({"text": ""} if is_last else {})):
        return False
    read = [result for result in results if "game" in result]
    stored = list(zip(store_imported([result["game"] for result in read]), read, strict=True))
    Record.objects.bulk_create(
        Record(game=game, source=job, **{name: result.get(name) for name in ("line", "tags", "comments", "tree")})
        for game, result in stored
    )
    games_imported.send(Import, games=[game for game, _result in stored])
    unread = [result for result in results if "problem" in result]
    Problem.objects.bulk_create(Problem(source=job, report=each["problem"], text=each["text"]) for each in unread)
    Loss.objects.bulk_create(
        Loss(source=job, game=game, **each)
        for game, result in [*stored, *((None, result) for result in unread)]
        for each in result["warnings"]
    )
    return True


def _add_to_preview(job: Import, results: Sequence[Json], *, is_last: bool) -> bool:
    assert job.preview is not None
    previews.add_to(job.preview, results)
    if not job.advance(len(results), preview=job.preview):
        return False
    if is_last and not job.preview["games"]:  # There is nothing to agree to, and only problems to mend.
        _read_again(job)
    return True


def confirm_import(job: Import, player: Player | None) -> None:
    """Stores the games that its preview showed. A second call does nothing."""
    if not player or player.pk != job.owner_id:
        raise Refusal("not_yours", _("Only whoever brought an import can store it."), 403)
    if job.preview is None:
        return
    if job.done < job.total:
        raise Refusal("not_ready", _("The games are still being read."))
    originals.check_room(player, originals.size_of(job))
    _read_again(job)


@transaction.atomic
def _read_again(job: Import) -> None:
    waiting = Import.objects.filter(pk=job.pk, preview__isnull=False)
    if waiting.update(preview=None, done=0, requested_at=timezone.now()):
        enqueue(Import.JOB, job.pk)


def delete_game(game: Game, player_id: int | None) -> None:
    _check_owner(Import.objects.filter(records__game=game), player_id)
    game.delete()


def delete_import(job: Import, player_id: int | None) -> None:
    _check_owner(Import.objects.filter(pk=job.pk), player_id)
    _erase(job)


def _check_owner(imports: QuerySet[Import], player_id: int | None) -> None:
    if not player_id or not imports.filter(owner=player_id).exists():
        raise Refusal("not_yours", _("Only whoever imported a game can delete it."), 403)


def _erase(job: Import) -> None:
    # First, so that whoever is reading it finds itself overtaken, and adds no more.
    Import.objects.filter(pk=job.pk).update(done=job.total)
    cancel(Import.JOB, job.pk)
    while game_ids := list(job.records.values_list("game_id", flat=True)[:_DELETED_AT_ONCE]):
        Game.objects.filter(pk__in=game_ids).delete()
    job.delete()


def clear_empty(most: int) -> int:
    """Deletes imports that have no game, once they have been kept long enough. Returns how many."""
    due = Import.objects.filter(queries.IS_EMPTY, requested_at__lt=timezone.now() - EMPTY_KEPT).defer("text")
    jobs = list(due[:most])
    for job in jobs:
        _erase(job)
    return len(jobs)


def hand_over(guest: Player, member: Player, **kwargs: Any) -> None:
    guest.imports.update(owner=member)


def erase_all(player: Player) -> None:
    for job in player.imports.defer("text"):
        _erase(job)
