"""Tells those who have a study open that it has changed. They fetch the chapter themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from games.live.rooms import Room, Rooms
from games.live.socket import Socket, encode
from games.studies import queries
from games.studies.models import Study


@dataclass(frozen=True)
class Update:
    version: int = -1
    text: str = ""
    readers: frozenset[int] | None = frozenset()  # None if anybody may read it.


class StudyRoom(Room[int, Update]):
    """Each member's entry is the version that it has been sent."""

    @classmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> dict[Self, Update]:
        versions = dict(queries.shown().filter(pk__in=[room.key for room in rooms]).values_list("pk", "version"))
        stale = (
            room
            for room, sockets in rooms.items()
            if any(room.sockets.get(each) != versions.get(room.key, -2) for each in sockets)
        )
        return {room: _update(room.key) for room in stale}

    def show(self, update: Update) -> None:
        for socket, version in list(self.sockets.items()):
            if update.readers is not None and socket.player_id not in update.readers:
                del self.sockets[socket]
                socket.refuse(socket.worded(queries.unknown_study))
            elif version < update.version:
                self.sockets[socket] = update.version
                socket.post(update.text)


def _update(study_id: str) -> Update:
    if not (study := queries.shown().filter(pk=study_id).first()):
        return Update()
    is_private = study.visibility == Study.Visibility.PRIVATE
    readers = queries.readers_of(study) if is_private else None
    return Update(study.version, encode(queries.study_json(study)), readers)


rooms = Rooms("study", StudyRoom)
