"""Which silences are outages. Time is the test's own here, so each figure is exact."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from games.play import downtime, presence
from tests.boards import MINUTE, SHUFFLE
from tests.games.play.match import Match

pytestmark = pytest.mark.django_db


@pytest.fixture
def monitor(time, monkeypatch):
    """That of a server that is listening, and has just beaten."""
    monitor = started()
    monkeypatch.setattr("games.play.downtime.monitor", monitor)
    return monitor


@pytest.fixture
def match(monitor):
    return Match(clock=MINUTE).play(*SHUFFLE[:2])


def started():
    monitor = downtime.OutageMonitor()
    monitor.beat()
    monitor.beat()
    return monitor


def fail_to_beat(monitor):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse), pytest.raises(OperationalError):
        monitor.beat()


def test_the_pause_between_beats_is_no_outage(match, monitor, time):
    version = match.state["version"]
    time.passes(seconds=2)
    monitor.beat()
    assert (match.seconds, match.state["version"]) == ((58, 60), version)


def test_a_quick_restart_costs_nothing_until_the_server_listens(match, time):
    version, successor = match.state["version"], downtime.OutageMonitor()
    for seconds in (1.5, 0.5, 1):  # It loads, begins to listen, and serves.
        time.passes(seconds=seconds)
        successor.beat()
    assert (match.seconds, match.state["version"]) == ((59, 60), version + 2)


def test_a_server_that_joins_busy_ones_changes_no_game(match, time):
    version = match.state["version"]
    time.passes(seconds=0.2)
    started()
    assert match.state["version"] == version


def test_a_short_outage_leaves_slow_games_alone(monitor, time):
    slow = [Match(clock=clock).play(*SHUFFLE[:2]) for clock in (None, {"days": 1})]
    deadlines = [match.table.game.deadline for match in slow]
    time.passes(seconds=2)
    started()
    assert [match.table.game.deadline for match in slow] == deadlines
    time.passes(seconds=3)
    started()
    assert [match.table.game.deadline - timedelta(seconds=3) for match in slow] == deadlines


def test_a_short_loss_of_the_database_costs_nothing(match, monitor, time):
    time.passes(seconds=1)
    fail_to_beat(monitor)
    time.passes(seconds=1)
    assert match.play("e2-d2").seconds == (62, 60)
    time.passes(seconds=1)
    monitor.beat()
    assert match.seconds == (62, 59)


def test_a_disk_with_room_for_a_beat_but_not_for_a_move_stops_the_clocks(match, monitor, time):
    def refuse_games(execute, sql, *rest):
        if "play_game" in sql and not sql.startswith("SELECT"):
            raise OperationalError
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_games):
        with pytest.raises(OperationalError), transaction.atomic():
            match.play("e2-d2")
        for _ in range(20):
            time.passes(seconds=0.2)
            with suppress(OperationalError):
                monitor.beat()
    time.passes(seconds=0.2)
    monitor.beat()
    assert match.seconds == (60, 60)
    time.passes(seconds=1)
    monitor.beat()
    assert match.seconds == (59, 60)


def test_clocks_run_while_only_one_of_two_servers_lacks_the_database(match, monitor, time):
    other = started()
    for _ in range(10):
        time.passes(seconds=1)
        fail_to_beat(monitor)
        other.beat()
    monitor.beat()
    assert match.seconds == (50, 60)


def test_a_beat_that_hangs_as_it_is_written_does_not_hide_the_hang(match, monitor, time):
    def hang(execute, sql, *rest):
        if sql.startswith('UPDATE "play_heartbeat"'):
            time.passes(minutes=10)
        return execute(sql, *rest)

    with connection.execute_wrapper(hang):
        monitor.beat()
    assert (match.play("e2-d2").outcome, match.seconds) == (None, (62, 60))


@pytest.mark.parametrize("arrives_after_s", [0, 100], ids=["before", "during"])
def test_a_move_that_waits_out_an_outage_costs_neither_side(match, monitor, time, arrives_after_s):
    arrived_at = timezone.now() + timedelta(seconds=arrives_after_s)
    time.passes(minutes=10)
    match.act("attackers", "move", arrived_at, move="e2-d2", turn_id=2)
    assert (match.sweep(), match.seconds) == (None, (62, 60))


def test_an_outage_is_not_time_away(match, monitor, time):
    opens_at = presence.claim_opens_at(match.table)
    time.passes(minutes=10)
    monitor.beat()
    assert presence.claim_opens_at(match.table) == opens_at + timedelta(minutes=10)
    assert all(match.state["presence"]["present"].values())


def test_slow_forgiving_is_not_taken_for_one_outage_after_another(match, monitor, time):
    def slowly(execute, sql, *rest):
        if sql.startswith('UPDATE "play_game"'):
            time.passes(seconds=3)
        return execute(sql, *rest)

    time.passes(minutes=10)
    with connection.execute_wrapper(slowly):
        monitor.beat()
        version = match.state["version"]
        monitor.beat()
    assert match.state["version"] == version
