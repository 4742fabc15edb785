"""One game or one player that fails holds up no other's socket."""

import pytest
from asgiref.sync import async_to_sync

from games.live import revocations, rooms, socket
from games.live.pushes import Pushes
from games.play.models import Game
from games.play.room import GameRoom, update_of
from tests.boards import MINUTE, SHUFFLE
from tests.games.live.test_rooms import Watcher
from tests.games.play.match import Match, member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_connection")]


def test_open_games_catch_up_past_one_whose_state_is_damaged(monkeypatch):
    monkeypatch.setattr(rooms, "pushes", Pushes())
    monkeypatch.setattr(rooms, "_SPREAD_S", 0)
    matches = damaged, _sound = Match(), Match()
    games = rooms.Rooms("game", GameRoom)
    watched = []
    for match in matches:
        watcher = Watcher()
        watched.append(games.open(match.id, watcher))
        watched[-1].admit(watcher, update_of(match.table))
        match.play(SHUFFLE[0])
    Game.objects.filter(pk=damaged.id).update(state="damaged")
    async_to_sync(games.catch_up_due)()
    assert [room.version for room in watched] == [1, 2]


def test_only_a_game_that_changed_without_a_push_is_a_suspect():
    matches = changed, _same = Match(), Match()
    watched = [GameRoom(match.id) for match in matches]
    for room, match in zip(watched, matches, strict=True):
        room.admit(Watcher(), update_of(match.table))
    changed.play(SHUFFLE[0])
    assert GameRoom.suspects(watched) == watched[:1]


def test_revoked_sockets_are_checked_past_one_that_fails(monkeypatch):
    checked = []

    class Failing(socket.Socket):
        async def close_if_revoked(self):
            checked.append(self.player_id)
            raise KeyError

    sockets = {Failing(), Failing()}
    for each, player in zip(sockets, (member("Astrid"), member("Bjorn")), strict=True):
        each.player_id = player.pk
    monkeypatch.setattr(revocations, "open_sockets", sockets)
    async_to_sync(revocations.close_revoked)({each.player_id for each in sockets})
    assert sorted(checked) == sorted(each.player_id for each in sockets)


def test_a_push_that_comes_late_does_not_set_the_clocks_back(time):
    match, room = Match(clock=MINUTE).play(*SHUFFLE[:2]), GameRoom("")
    late = update_of(match.table).snapshot
    time.passes(seconds=20)
    room.admit(Watcher(), update_of(match.table))
    room.apply(late)
    assert room.remaining_ms()["attackers"] <= 40_000
