"""Presence is held by a server, and costs the database nothing between arriving and leaving."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live.pushes import SERVER_ID
from games.lobby import visits
from games.lobby.queries import online_players
from games.play import attendance, presence, timings
from games.play.models import Seat, ServerLease
from tests.boards import MINUTE, SHUFFLE
from tests.faults.test_downtime import started
from tests.games.play.match import Match, member

pytestmark = pytest.mark.django_db
LEASE_S = timings.PRESENCE_LEASE.total_seconds()


@pytest.fixture
def match(time):
    """The attackers, who are to move, have a socket on this server."""
    match = Match(clock={"initial_s": 240}).play(*SHUFFLE[:2])
    attendance.renew_leases([SERVER_ID])
    presence.take_attendance({match.id: {attacker(match)}})
    return match


def attacker(match):
    return match.table.seats["attackers"].player_id


def is_present(match):
    return presence.message(match.table, presence.timezone.now())["present"]["attackers"]


def test_a_held_seat_is_never_written_again_and_never_lapses(match, time):
    time.passes(seconds=200)
    visitors = {match.id: {attacker(match)}}
    with CaptureQueriesContext(connection) as queries:
        taken = presence.take_attendance(visitors)[match.id]
    assert (len(queries), taken.present, taken.lapsing) == (1, {"attackers": True, "defenders": False}, set())
    assert presence.claim_opens_at(match.table) > time.now + timedelta(days=1)


def test_time_away_counts_from_leaving(match, time):
    time.passes(seconds=30)
    assert presence.take_attendance({match.id: set()})[match.id].lapsing == {"attackers"}
    assert presence.claim_opens_at(match.table) == time.now + timings.CLAIM_AFTER
    time.passes(seconds=LEASE_S + 1)
    assert not is_present(match)


def test_leaving_one_server_does_not_release_what_another_holds(match, time):
    Seat.objects.filter(held_by=SERVER_ID).update(held_by="another")
    presence.take_attendance({match.id: set()})
    time.passes(seconds=LEASE_S + 1)
    assert is_present(match)


def test_a_new_socket_takes_the_seat_from_a_server_that_has_died(match, time):
    Seat.objects.filter(held_by=SERVER_ID).update(held_by="dead")
    ServerLease.objects.create(id="dead", renewed_at=time.now)
    presence.visit(match.table, attacker(match), by_socket=True)
    presence.take_attendance({match.id: {attacker(match)}})
    time.passes(seconds=LEASE_S + 1)
    attendance.renew_leases([SERVER_ID])
    assert is_present(match)


def test_the_players_of_a_server_that_dies_are_away_since_its_last_lease(match, time):
    visits.hold([member("Sigrid").pk])
    died_at = time.now
    time.passes(seconds=LEASE_S - 1)
    attendance.renew_leases(["another"])
    assert is_present(match)
    time.passes(seconds=2)
    attendance.renew_leases(["another"])
    assert (is_present(match), presence.claim_opens_at(match.table)) == (False, died_at + timings.CLAIM_AFTER)
    time.passes(seconds=LEASE_S)
    assert not online_players().exists()


def test_an_outage_of_the_whole_site_costs_no_lease(match, time):
    started()
    time.passes(minutes=10)
    started()
    attendance.renew_leases(["another"])
    assert is_present(match)


def test_rows_of_a_server_that_never_had_a_lease_are_released(match, time):
    other = Match(clock=MINUTE)
    other.table.game.seats.update(held_by="unknown", seen_at=timings.HELD)
    attendance.release_strays(200)
    assert list(Seat.objects.filter(seen_at=timings.HELD).values_list("held_by", flat=True)) == [SERVER_ID]


def test_a_request_does_not_shorten_a_visit_that_a_socket_has_just_taken(time, monkeypatch):
    def hold_after_reading(player_ids, since):
        monkeypatch.setattr(visits, "_not_seen_since", not_seen_since)
        stale = not_seen_since(player_ids, since)
        visits.hold(player_ids)
        return stale

    not_seen_since = visits._not_seen_since
    monkeypatch.setattr(visits, "_not_seen_since", hold_after_reading)
    visits.keep_present([member("Sigrid").pk])
    time.passes(hours=1)
    assert online_players().count() == 1
