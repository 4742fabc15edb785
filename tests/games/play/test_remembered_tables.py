"""A server judges a move on the table that it remembers, which another server may have outdated."""

import pytest
from django.db import connection
from django.utils import timezone

from games.notices.models import Notice
from games.play import actions, timings
from games.play.actions import endings
from games.play.actions.store import store
from games.play.messages import MoveAction, NewGame
from games.play.models import Game, Seat
from games.play.table import Table
from games.rules import Outcome
from tests.boards import MINUTE, SHUFFLE
from tests.games.play.match import Match, member, refused

pytestmark = pytest.mark.django_db(transaction=True)


def move_on(table, text, side="attackers"):
    action = MoveAction(type="move", move=text, turn_id=table.game.turn_id)
    return actions.act_by_socket(table.game.id, table.player(side).pk, action, timezone.now(), table)


def test_a_move_reads_nothing_and_on_postgres_is_one_statement(django_assert_num_queries):
    match = Match(clock=MINUTE)
    table = match.table
    # SQLite begins, updates, inserts and commits.
    with django_assert_num_queries(1 if connection.vendor == "postgresql" else 4):
        move_on(table, "d2-e2")
    assert [move["move"] for move in match.state["moves"]] == ["d2-e2"]


def test_what_changed_meanwhile_is_kept():
    match = Match(clock=MINUTE)
    remembered = match.table
    match.act("defenders", "give_time")
    move_on(remembered, "d2-e2")
    assert (match.seconds, match.state["ply"]) == ((75, 60), 1)


def test_a_move_after_an_ending_elsewhere_is_refused():
    match = Match()
    remembered = match.table
    match.act("defenders", "resign")
    with match.refuses("game_over"):
        move_on(remembered, "d2-e2")


def test_a_move_stored_elsewhere_is_confirmed_and_another_is_refused():
    match = Match()
    same, other = match.table, match.table
    match.play(*SHUFFLE[:2])
    assert move_on(same, SHUFFLE[0]).game.ply == 2
    with refused("stale_turn"):
        move_on(other, "d2-c2")
    assert len(match.state["moves"]) == 2


def test_the_written_out_read_gives_what_the_orm_does():
    match = Match(clock=MINUTE).play(*SHUFFLE)
    match.act("attackers", "offer", kind="draw")
    for game_id in (match.id, Match(joined=False).id):
        quick, [slow] = Table.load(game_id), Table.load_many([game_id])
        assert columns(quick) == columns(slow)


def test_a_change_to_any_column_is_stored(time):
    table, other = Match(clock=MINUTE).table, Match().table
    game = table.game
    time.passes(days=1)
    game.variant, game.rated, game.created_at, game.invited = "tablut", True, time.now, other.player("attackers")
    game.policy["watchers"], game.time_control["increment_s"] = "players", 9
    store(table)
    stored = Game.objects.get(pk=game.pk)
    for field in Game._meta.concrete_fields:
        assert getattr(stored, field.attname) == getattr(game, field.attname), field.name


def test_a_new_game_s_table_knows_what_was_stored():
    table = actions.create_game(member("Astrid"), NewGame(variant="brandubh", opponent="friend"))
    endings.end(table, endings.ABORTED, timezone.now())
    assert Game.objects.get().deadline is None


@pytest.mark.parametrize("variant", ["brandubh", "tabula", "nine-mens-morris"])
def test_a_table_that_follows_pushed_moves_is_the_stored_one(variant):
    match = Match(variant=variant, side="random", clock=MINUTE)
    tables = [match.table, match.table]
    for _ in range(12):
        mover, follower = tables
        move_on(mover, mover.rules.format_move(mover.turn.moves[0]), mover.to_move)
        follower.follow(mover.changed_by_move)
        stored = Table.load(match.id)
        assert (columns_of(follower.game), follower.state) == (columns_of(stored.game), stored.state)
        tables.reverse()


def test_no_table_follows_a_change_that_is_not_a_move():
    match = Match(clock=MINUTE)
    table = move_on(match.table, "d2-e2")
    store(table)
    assert table.changed_by_move is None


def columns_of(game):
    return {field.attname: getattr(game, field.attname) for field in game._meta.concrete_fields}


def columns(table):
    rows = [table.game, *table.seats.values(), *filter(None, map(table.player, table.seats))]
    return [repr(getattr(row, field.attname)) for row in rows for field in row._meta.concrete_fields]


def test_a_player_who_left_since_the_table_was_read_is_told_of_the_result(time):
    match = Match(member("Astrid"), member("Bjorn")).play(*SHUFFLE[:2])
    Seat.objects.update(seen_at=timings.HELD)
    remembered = match.table
    Seat.objects.filter(side="defenders").update(seen_at=time.now)
    time.passes(minutes=1)
    endings.end(remembered, Outcome("attackers", "king_captured"), time.now)
    assert list(Notice.objects.filter(kind="result").values_list("seat__side", flat=True)) == ["defenders"]
