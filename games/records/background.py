"""Sees an import through: workers read it a batch at a time, and each batch is stored as it comes back."""

import asyncio
from collections.abc import Awaitable, Callable

from games.jobs import clearing, runner
from games.jobs.queue import Json, Priority, task_queue
from games.jobs.requests import workers
from games.jobs.worker import TASKS
from games.live.database import in_database
from games.records import actions
from games.records.models import Import
from games.records.notation import batches, patterns, reading
from games.records.notation.splitting import split
from games.records.notation.written import Entry

Do = Callable[[str, Json], Awaitable[Json]]

_AT_ONCE = 4  # So that a pasted game does not wait for a club's archive.
_NAMES_RULES = patterns.compiled(r"\[(?:rules|variant):")


TASKS.update({batches.READ: batches.read_batch, batches.SURVEY: batches.survey})
clearing.batch(actions.clear_empty)


@runner.handles(Import.JOB, at_once=_AT_ONCE)
async def _run(import_id: str) -> None:
    if job := await in_database(Import.objects.select_related("owner").filter(pk=import_id).first):
        await finish(job, _by_a_worker)


async def here(kind: str, payload: Json) -> Json:
    return await asyncio.to_thread(TASKS[kind], payload)


async def _by_a_worker(kind: str, payload: Json) -> Json:
    """Reading needs no engine, so a site without one, or whose engine is compiling, does its own."""
    if await asyncio.to_thread(task_queue().worker_status) == "ready":
        return await workers.ask(kind, payload, Priority.REVIEW)
    return await here(kind, payload)


async def finish(job: Import, do: Do = here, count: Callable[[int], None] = lambda entries: None) -> None:
    entries = await asyncio.to_thread(list, split(job.text))
    likely = [] if job.variant else await survey(entries, do)
    # Problems and warnings are stored as text, in the language that their owner has now.
    terms = {"variant": job.variant or None, "likely": likely, "language": job.owner.mail_language}
    for batch in batches.batches(entries[job.done :]):
        answer = await do(batches.READ, {"entries": batch, **terms})
        if not await in_database(actions.add_results, job, answer["results"]):
            return
        count(len(batch))


async def survey(entries: list[Entry], do: Do) -> list[str]:
    """The variants that fit all the games that name none, if that rules any out."""
    candidates = list(reading.CANDIDATES)
    untagged = (entry for entry in entries if not _NAMES_RULES.search(entry.text))
    for batch in batches.batches(untagged if len(entries) > 1 else []):
        candidates = (await do(batches.SURVEY, {"entries": batch, "candidates": candidates}))["candidates"]
        if len(candidates) == 1:
            break
    return candidates if len(candidates) < len(reading.CANDIDATES) else []
