"""A class's socket, for its teacher and its pupils. Actions are sent over HTTP."""

from pydantic import TypeAdapter

from accounts.models import Player
from games.classes.queries import find_class
from games.classes.room import rooms
from games.live.database import in_database
from games.live.messages import Ping, parse_frame
from games.live.socket import Socket

_PING = TypeAdapter(Ping)


class ClassConsumer(Socket):
    def admits_pupil(self, pupil: Player) -> bool:
        return True  # `enter` checks that it is their own class.

    async def enter(self) -> None:
        school_class = await in_database(find_class, self.scope["url_route"]["kwargs"]["class_id"], self.player_id)
        room = rooms.open(school_class.pk, self)
        room.sockets[self] = None
        rooms.catch_up_soon(room)

    async def handle(self, frame: str) -> None:
        parse_frame(_PING, frame)
        self.post({"type": "pong"})
