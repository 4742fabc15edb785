"""A server's players count as present for as long as it has them, and no longer."""

from datetime import timedelta

import psycopg
import pytest
import redis
from django.utils import timezone

from games.live.servers import SILENT_AFTER_S
from games.play import attendance
from games.play.models import Seat, ServerLease
from tests.rig.program import seated
from tests.rig.waiting import until


def holders(site):
    return site.on_database(lambda: set(Seat.objects.exclude(held_by=None).values_list("held_by", flat=True)))


@pytest.mark.server
def test_a_server_that_is_stopped_releases_its_players_at_once(new_site):
    server = (site := new_site()).serve()
    game_id, attackers, _defenders = seated(server)
    with attackers.watch(game_id):
        until(lambda: holders(site))
        server.stop()
    assert holders(site) == set()


def test_releasing_a_server_s_rows_does_not_wait_for_one_that_is_locked(new_site, postgres):
    def release():
        return attendance.release_all(["dead"], timezone.now()), Seat.objects.filter(held_by="dead").count()

    server = (site := new_site(postgres)).serve()
    seated(server)
    server.stop()
    with psycopg.connect(site.environment["DATABASE_URL"]) as other:
        other.execute("UPDATE play_seat SET held_by = 'dead'")
        other.commit()
        other.execute(
            "SET LOCAL idle_in_transaction_session_timeout = '30s'"
        )  # So that a wait fails, and does not hang.
        other.execute("SELECT FROM play_seat WHERE side = 'attackers' FOR UPDATE")
        assert site.on_database(release) == (False, 1)
    assert site.on_database(release) == (True, 0)


def test_each_server_keeps_its_lease_while_redis_takes_no_writes(new_site, postgres):
    def renewals():
        return site.on_database(lambda: dict(ServerLease.objects.values_list("pk", "renewed_at")))

    site = new_site(postgres)
    game_id, attackers, defenders = seated(site.serve(), site.serve())
    with attackers.watch(game_id), defenders.watch(game_id), redis.Redis.from_url(site.redis.url) as client:
        until(lambda: len(holders(site)) == len(renewals()) == 2)
        client.config_set("min-replicas-to-write", 1)  # It still carries pushes, so one server still leads.
        unlisted_at = timezone.now() + timedelta(seconds=2 * SILENT_AFTER_S)
        until(lambda: [at > unlisted_at for at in renewals().values()] == [True, True])
        assert len(holders(site)) == 2
