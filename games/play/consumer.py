"""A game's socket. Whoever may see the game can watch; only the players act."""

import re
from contextlib import suppress

from django.utils import timezone
from prometheus_client import Histogram

from accounts.models import Player
from accounts.refusal import Refusal
from games.live.database import among_moves, in_database
from games.live.messages import Ping
from games.live.socket import Socket
from games.play import actions, presence
from games.play.messages import AboutChat, MoveAction, parse_action
from games.play.models import GAME_ID_PATTERN
from games.play.refusals import unknown_game
from games.play.room import GameRoom, GameUpdate, rooms, snapshot_of, update_of
from games.play.table import Table
from games.play.visibility import find_game, is_in_own_class

_action_seconds = Histogram(
    "hnefatafl_action_seconds",
    "Actions on a game's socket, from arrival to commit",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5),
)


class GameConsumer(Socket):
    room: GameRoom | None = None

    def admits_pupil(self, pupil: Player) -> bool:
        return is_in_own_class(pupil, self.scope["url_route"]["kwargs"]["game_id"])

    async def enter(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        if not re.fullmatch(GAME_ID_PATTERN, game_id):
            raise unknown_game()
        # Open the room before reading, or a move made in between is seen a second late.
        room = rooms.open(game_id, self)
        room.admit(self, await in_database(self._visit, game_id))
        self.room = room

    def _visit(self, game_id: str) -> GameUpdate:
        table = find_game(game_id, self.player_id)
        presence.visit(table, self.player_id, by_socket=True)
        return update_of(table)

    async def handle(self, frame: str) -> None:
        room, action = self.room, parse_action(frame)
        if room is None:
            raise unknown_game()
        if isinstance(action, Ping):
            self._pong(room, action)
            return
        arrived_at = timezone.now()
        sent_version = room.sockets[self]
        try:
            last = room.take_table()
            table = await among_moves(
                actions.act_by_socket, room.key, self.player_id, action, arrived_at, last, language=self.language
            )
        except Refusal as refusal:
            self.refuse(refusal, frame)
            if isinstance(action, MoveAction):
                # Read the game again: the cause may be another move, whose push has not arrived yet.
                room.answer(self, await in_database(lambda: snapshot_of(Table.load(room.key))))
            return
        _action_seconds.observe((timezone.now() - arrived_at).total_seconds())
        room.table = table
        lacks_state = room.sockets[self] == sent_version or room.version < table.game.version
        if lacks_state and not isinstance(action, AboutChat):
            # Nothing changed, as for a move sent again, but the sender still waits for a state.
            room.answer(self, snapshot_of(table))
        self.confirm(action)

    def refuse_unread(self, frame: str, refusal: Refusal) -> None:
        self.refuse(refusal, frame)
        with suppress(Refusal):
            if self.room and isinstance(parse_action(frame), MoveAction):
                self.room.send_state(self)

    def _pong(self, room: GameRoom, ping: Ping) -> None:
        self.post({"type": "pong", "remaining_ms": room.remaining_ms(), "version": room.version})
        if ping.version is not None and ping.version < room.version:
            room.send_state(self)
