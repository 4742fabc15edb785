"""An idle server sleeps, and one server of several leads."""

import asyncio
from datetime import timedelta

import pytest

from games.jobs import napping
from games.jobs.models import enqueue
from games.live import servers
from games.live import sleep as sleeping
from games.live.pushes import SERVER_ID
from games.live.sleep import LONGEST_NAP, Sleep
from games.play.models import Heartbeat
from tests.boards import MINUTE, SHUFFLE
from tests.faults.test_downtime import started
from tests.games.play.match import Match


@pytest.fixture
def sleep(monkeypatch):
    monkeypatch.setattr(sleeping, "IDLE_AFTER_S", -1)
    fresh = Sleep()
    for module in ("games.live.sleep", "games.live.servers", "games.play.downtime"):
        monkeypatch.setattr(f"{module}.sleep", fresh)
    return fresh


def fall_asleep(sleep):
    async def begin_nap():
        nap = asyncio.create_task(sleep.nap(LONGEST_NAP))
        await asyncio.sleep(0)
        nap.cancel()

    asyncio.run(begin_nap())


def test_loops_wait_through_a_nap_and_go_on_with_the_first_connection(sleep):
    async def step():
        steps.append(sleep.is_asleep)

    async def nap_and_connect():
        nap = asyncio.create_task(sleep.nap(LONGEST_NAP))
        loop = asyncio.create_task(sleeping.while_awake(0.001, step))
        await asyncio.sleep(0.02)
        assert steps == []
        with sleep.connection():
            await nap
            await sleep.nap(LONGEST_NAP)  # It returns at once.
            await asyncio.sleep(0.02)
        loop.cancel()

    steps = []
    asyncio.run(nap_and_connect())
    assert set(steps) == {False}


@pytest.mark.django_db
def test_a_nap_ends_before_anything_is_due(time):
    assert napping.nap_length() == LONGEST_NAP
    match = Match(clock=MINUTE).play(*SHUFFLE[:2])
    time.passes(seconds=30)
    assert timedelta(seconds=10) < napping.nap_length() < match.table.game.deadline - time.now
    enqueue("mail", 1, timedelta(seconds=5))
    assert napping.nap_length() < timedelta()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asleep_s", "hung_s", "charged_s"),
    [
        pytest.param(30, 0, 30, id="a nap is no outage"),
        pytest.param(600, 0, 30, id="a suspended machine is one"),
        pytest.param(10, 7, 10, id="so is a database that hangs after the nap"),
    ],
)
def test_clocks_run_through_a_nap(sleep, time, asleep_s, hung_s, charged_s):
    match, monitor = Match(clock=MINUTE).play(*SHUFFLE[:2]), started()
    fall_asleep(sleep)
    time.passes(seconds=asleep_s)
    sleep.wake()
    time.passes(seconds=hung_s)
    monitor.beat()
    assert match.seconds == (60 - charged_s, 60)


def test_the_lowest_id_that_was_heard_lately_leads(sleep, monkeypatch):
    leader = servers.Leader()
    assert leader.is_here
    leader.note_beat("z")
    assert not leader.is_here, "a newcomer leaves the lead where it is"
    leader.note_beat(SERVER_ID)
    assert leader.is_here
    leader.note_beat("0")
    assert not leader.is_here
    monkeypatch.setattr(servers, "_LEADS_FOR_S", 0)
    assert leader.is_here
    fall_asleep(sleep)
    assert not leader.is_here


@pytest.mark.django_db
def test_a_nap_does_not_hide_an_outage_from_a_server_with_players(sleep, time):
    match, monitor = Match(clock=MINUTE).play(*SHUFFLE[:2]), started()
    fall_asleep(sleep)
    time.passes(seconds=1)
    Heartbeat.objects.update(beat_at=time.now)  # That server's last, before the database hangs.
    time.passes(seconds=20)
    sleep.wake()
    monitor.beat()
    assert match.seconds == (59, 60)
