"""The lobby's socket. Anyone may listen; players seek."""

from games.live.database import in_database
from games.live.messages import Ping, parse_frame
from games.live.socket import Socket
from games.lobby import actions
from games.lobby.messages import LOBBY_ACTION
from games.lobby.room import Sent, rooms


class LobbyConsumer(Socket):
    async def enter(self) -> None:
        room = rooms.open("", self)
        room.sockets[self] = Sent()
        rooms.catch_up_soon(room)

    async def handle(self, frame: str) -> None:
        action = parse_frame(LOBBY_ACTION, frame)
        if isinstance(action, Ping):
            self.post({"type": "pong"})
        else:
            await in_database(actions.act, self.player_id, action)
            self.confirm(action)
