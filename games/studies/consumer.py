"""A study's socket. It only tells of changes, which are sent over HTTP, as one may be longer than a frame."""

from pydantic import TypeAdapter

from accounts.models import Player
from games.live.database import in_database
from games.live.messages import Ping, parse_frame
from games.live.socket import Socket
from games.studies.queries import find_study, is_set_for
from games.studies.room import rooms

_PING = TypeAdapter(Ping)


class StudyConsumer(Socket):
    def admits_pupil(self, pupil: Player) -> bool:
        return is_set_for(pupil, self.scope["url_route"]["kwargs"]["study_id"])

    async def enter(self) -> None:
        study = await in_database(find_study, self.scope["url_route"]["kwargs"]["study_id"], self.player_id)
        room = rooms.open(study.pk, self)
        room.sockets[self] = -1
        rooms.catch_up_soon(room)

    async def handle(self, frame: str) -> None:
        parse_frame(_PING, frame)
        self.post({"type": "pong"})
