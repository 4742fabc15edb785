import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import OperationalError

from games.jobs import runner
from games.jobs.models import Job, cancel, enqueue
from games.jobs.queue import QueueDown
from games.jobs.requests import Lost
from games.jobs.runner import KINDS, LEASE, JobKind, claim_next
from games.live.pushes import Pushes
from games.review.models import Review
from tests.games.jobs.stepping import in_event_loop, run_due
from tests.games.play.match import member, won
from tests.metrics import figure

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_connection")]


@pytest.fixture
def plant(monkeypatch):
    """Declares a kind of job, and gives the list of the keys that it is called with."""

    def plant(work=lambda key: None, kind="planted", **options):
        calls = []

        async def handle(key):
            calls.append(key)
            await sync_to_async(work)(key)

        monkeypatch.setitem(KINDS, kind, JobKind(handle, **options))
        return calls

    return plant


def raising(error):
    def work(key):
        raise error

    return work


def test_jobs_run_once_each_oldest_first_and_leave_no_row(plant, time):
    calls = plant()
    for key in "aabc":
        enqueue("planted", key)
        time.passes(seconds=1)
    enqueue("planted", "later", delay=timedelta(hours=1))
    cancel("planted", "b")
    run_due()
    assert calls == ["a", "c"]
    time.passes(hours=1)
    run_due()
    assert (calls[2:], Job.objects.count()) == (["later"], 0)


@pytest.mark.parametrize("error", [KeyError("x"), OSError("disk")])
def test_a_job_that_always_raises_fails_after_three_attempts_and_holds_up_no_other(error, plant, time):
    calls = plant(lambda key: key == "bad" and raising(error)(key))
    given_up = figure("work_given_up_total", kind="planted") or 0
    enqueue("planted", "bad")
    time.passes(seconds=1)
    enqueue("planted", "good")
    for seconds in (0, 1, 1, 3, 1, 3600):
        time.passes(seconds=seconds)
        run_due()
        calls.append("|")
    assert " ".join(calls) == "bad good | | bad | | bad | |"
    assert list(Job.objects.values_list("key", "attempts", "due_at", "last_error")) == [("bad", 3, None, repr(error))]
    assert figure("work_given_up_total", kind="planted") == given_up + 1

    enqueue("planted", "bad")
    run_due()
    assert Job.objects.get().attempts == 1


def test_a_job_that_kills_its_server_fails_after_ten_attempts(plant, time):
    calls = plant()
    enqueue("planted", "bad")
    for _attempt in range(10):
        assert (claim_next(KINDS).key, claim_next(KINDS)) == ("bad", None)
        time.now += LEASE
    run_due()
    assert (calls, Job.objects.get().due_at) == ([], None)


def test_a_job_whose_task_is_lost_is_soon_tried_again_and_outlasts_a_deploy(plant, time):
    plant(raising(Lost("The task was lost.")))
    enqueue("planted", "key")
    for _attempt in range(9):
        run_due()
        time.passes(seconds=2)
        assert Job.objects.get().due_at == time.now
    run_due()
    assert Job.objects.get().due_at is None


@async_to_sync
async def stop_in_the_middle():
    running = asyncio.create_task(runner.run_job(await sync_to_async(claim_next)(KINDS)))
    await asyncio.sleep(0)
    running.cancel()
    await asyncio.wait([running])


@pytest.mark.parametrize("outage", [QueueDown(), OperationalError("database is locked")])
def test_an_outage_or_an_orderly_stop_uses_no_attempt(outage, plant, time):
    plant(raising(outage))
    enqueue("planted", "key")
    for interrupted in (run_due, stop_in_the_middle) * 4:
        interrupted()
        time.passes(seconds=2)
    assert claim_next(KINDS).attempts == 1


def test_a_job_that_is_asked_for_while_it_runs_runs_once_more(plant, time):
    def work(key):
        time.passes(seconds=1)
        if len(calls) == 1:
            enqueue("planted", key)
            assert claim_next(KINDS) is None

    calls = plant(work)
    enqueue("planted", "key")
    run_due()
    assert (calls, Job.objects.count()) == (["key", "key"], 0)


def test_a_kind_that_this_server_does_not_know_is_left_to_one_that_does():
    enqueue("of a later release", "key")
    assert claim_next(KINDS) is None


@in_event_loop
async def test_a_kind_that_hangs_takes_only_its_own_places(plant, monkeypatch):
    monkeypatch.setitem(KINDS, "hangs", JobKind(lambda key: asyncio.Event().wait(), at_once=2))
    calls = plant()
    for kind, key in [("hangs", 1), ("hangs", 2), ("hangs", 3), ("planted", "quick")]:
        await sync_to_async(enqueue)(kind, key)
    (woken := runner.Runner())._woken.set()
    running = asyncio.create_task(woken.run())
    while await Job.objects.filter(key="quick").aexists():
        await asyncio.sleep(0.01)
    assert (calls, await Job.objects.filter(attempts=1).acount()) == (["quick"], 2)
    running.cancel()
    await asyncio.wait([running])


@in_event_loop
async def test_a_new_job_wakes_the_runner_once_it_is_committed(monkeypatch, django_capture_on_commit_callbacks):
    async def stay_idle(*args, **options):
        pushes_are_heard.set()
        await asyncio.Event().wait()

    def commit_job():
        with django_capture_on_commit_callbacks(execute=True):
            enqueue("planted", "key")

    pushes, pushes_are_heard, idle = Pushes(), asyncio.Event(), runner.Runner()
    monkeypatch.setattr("games.jobs.models.pushes", pushes)
    monkeypatch.setattr(runner, "pushes", pushes)
    monkeypatch.setattr(runner, "whenever", stay_idle)
    await pushes.run()
    running = asyncio.create_task(idle.run())
    await pushes_are_heard.wait()
    assert not idle._woken.is_set()
    await sync_to_async(commit_job)()
    assert idle._woken.is_set()
    running.cancel()
    await asyncio.wait([running])


@pytest.mark.parametrize(("makes_progress", "status"), [(False, "failed"), (True, "running")])
def test_a_review_fails_with_its_job_and_progress_renews_its_attempts(makes_progress, status, plant, client, time):
    def work(key):
        if makes_progress:
            Review.objects.get().advance(1)
        raise KeyError

    plant(work, kind="review")
    match = won(astrid := member("Astrid"), member("Bjorn"))
    type(match.table.game).objects.update(ply=10)
    client.force_login(astrid)
    assert client.post(f"/api/v1/games/{match.id}/review").json()["status"] == "queued"
    for _attempt in range(4):
        run_due()
        time.passes(minutes=1)
    assert client.get(f"/api/v1/games/{match.id}/review").json()["status"] == status
    if status == "failed":
        assert client.post(f"/api/v1/games/{match.id}/review").json()["status"] == "queued"
