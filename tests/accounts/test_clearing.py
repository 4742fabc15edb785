import asyncio

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import pre_delete
from django.test import Client

from accounts import blocks, guests
from accounts.clearing import clear_cache, clear_sessions
from accounts.guests import create_guest
from accounts.models import Player, Report, Token
from games.jobs import clearing
from games.jobs.background import clear_failed_jobs
from games.jobs.models import Job, enqueue
from games.lobby.background import clear_visits
from games.lobby.visits import keep_present
from tests.games.lobby.test_seeks import DAYS, seek
from tests.games.play.match import Match, member, race
from tests.limits.asking import LOCAL_GAME, answer, post, program

pytestmark = pytest.mark.django_db


async def in_thread(function, *args):
    """For `in_database`, whose threads would keep the test database open."""
    return await asyncio.to_thread(lambda: (function(*args), connection.close())[0])


def survives(player):
    clear_visits(10)
    clearing.clear_guests(10)
    return Player.objects.filter(pk=player.pk).exists()


def test_a_programs_guest_goes_with_its_token_after_a_month_unused(time):
    client = program(guest := create_guest())
    for _ in range(2):
        time.passes(days=30)
        assert survives(guest)
        assert answer(post(client, "lobby/actions", {"type": "ping"})) == 200
    time.passes(days=32)
    assert not survives(guest)
    assert not Token.objects.exists()
    assert answer(post(client, "games", LOCAL_GAME)) == (401, "unauthorized")


def test_a_browsers_guest_is_kept_for_a_year_after_each_visit(client, time):
    client.post("/lobby/answer", {"cancel": 1})
    guest = Player.objects.get(kind="guest")
    for _ in range(2):
        time.passes(days=364)
        assert survives(guest)
        assert guest.name in client.get("/guest").text
    time.passes(days=368)
    assert not survives(guest)
    assert Client().get(f"/guest/link/{guests.link_key(guest)}").status_code == 404


def test_using_a_token_does_not_shorten_a_browsers_year(client, time):
    guest = create_guest()
    client.post(f"/guest/link/{guests.link_key(guest)}")
    program(guest).get("/api/v1/lobby")
    time.passes(days=365)
    assert survives(guest)


TIES = {
    "a game": lambda guest, other: Match(guest, other).act("attackers", "resign"),
    "an invitation": lambda guest, other: Match(guest, joined=False),
    "a seek": lambda guest, other: seek(guest, DAYS),
    "blocking": blocks.block,
    "blocked": lambda guest, other: blocks.block(other, guest),
    "reporting": lambda guest, other: Report.objects.create(by=guest, about=other),
    "reported": lambda guest, other: Report.objects.create(by=other, about=guest),
    "an open lobby": lambda guest, other: keep_present([guest.pk]),
}


@pytest.mark.parametrize("tie", TIES)
def test_a_guest_with_any_tie_stays_and_is_not_looked_at_again(time, tie):
    guest, astrid, idle = create_guest(), member("Astrid"), create_guest()
    time.passes(days=400)
    TIES[tie](guest, astrid)
    assert [survives(player) for player in (guest, astrid, idle)] == [True, True, False]
    assert clearing.clear_guests(10) == 0


def test_an_old_visit_to_the_lobby_keeps_nobody(time):
    keep_present([(guest := create_guest()).pk])
    time.passes(days=32)
    assert not survives(guest)


def test_a_guest_who_signed_up_stays(client, time):
    client.force_login(guest := create_guest())
    client.post("/account/signup/", {"username": "Astrid", "password1": "a long saga"})
    time.passes(days=1000)
    assert survives(guest)


def test_only_a_job_that_failed_long_ago_goes(time):
    for key in ("failed", "waiting"):
        enqueue("review", key)
    Job.objects.filter(key="failed").update(due_at=None)
    assert clear_failed_jobs(10) == 0
    time.passes(days=31)
    assert (clear_failed_jobs(10), Job.objects.get().key) == (1, "waiting")


def test_only_expired_sessions_and_cache_rows_go(client):
    for age_s in (-10, 1000):
        session = Client().session
        session.set_expiry(age_s)
        session.save()
        cache.set(f"key{age_s}", "value", age_s)
    assert (clear_sessions(10), clear_cache(10)) == (1, 1)
    assert Session.objects.get().pk == session.session_key
    assert cache.get("key1000") == "value"


@pytest.mark.django_db(transaction=True)
def test_servers_clear_together_in_batches(time, monkeypatch):
    monkeypatch.setattr(clearing, "in_database", in_thread)
    monkeypatch.setattr(clearing, "BATCH", 5)
    for _ in range(23):
        create_guest()
    match = Match()
    time.passes(days=40)
    assert clearing.clear_guests(5) == 5
    race(*[lambda: asyncio.run(clearing.clear())] * 3)
    assert set(Player.objects.filter(kind="guest")) == {seat.player for seat in match.table.seats.values()}


def test_a_guest_who_cannot_be_deleted_is_set_aside(time):
    def fail(instance, **kwargs):
        if instance == stuck:
            raise ValueError

    stuck, other = create_guest(), create_guest()
    time.passes(days=40)
    pre_delete.connect(fail, sender=Player)
    try:
        assert [survives(guest) for guest in (stuck, other)] == [True, False]
        assert clearing.clear_guests(10) == 0
    finally:
        pre_delete.disconnect(fail, sender=Player)
    time.passes(hours=1)
    assert not survives(stuck)


@pytest.mark.django_db(transaction=True)
def test_a_step_that_fails_does_not_keep_evidence_from_expiring(time, monkeypatch):
    monkeypatch.setattr(clearing, "in_database", in_thread)
    monkeypatch.setattr(clearing, "_batches", [lambda most: 1 / 0, *clearing._batches])
    Report.objects.create(by=member("Astrid"), about=member("Bjorn"), evidence="Bjorn: Troll!")
    time.passes(days=91)
    asyncio.run(clearing.clear())
    assert Report.objects.get().evidence == ""
