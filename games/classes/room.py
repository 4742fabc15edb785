"""Tells a class's open pages that it has changed, and notes which pupils are here."""

from collections.abc import Mapping, Sequence
from typing import Self

from games.classes import queries
from games.classes.writing import NewsJson, news_for
from games.live.rooms import Room, Rooms
from games.live.socket import Socket

ClassUpdate = Mapping[Socket, NewsJson | None]  # None for one who is no longer in the class.


class ClassRoom(Room[NewsJson | None, ClassUpdate]):
    """Each member's entry is the news that it was last sent."""

    @classmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> dict[Self, ClassUpdate]:
        classes, updates = queries.standing().in_bulk([room.key for room in rooms]), {}
        queries.note_seen([socket.player_id or 0 for sockets in rooms.values() for socket in sockets])
        for room, sockets in rooms.items():
            readers = {socket.player_id or 0 for socket in sockets}
            news = news_for(classes[room.key], readers) if room.key in classes else {}
            updates[room] = {socket: news.get(socket.player_id or 0) for socket in sockets}
        return dict(updates)

    def show(self, update: ClassUpdate) -> None:
        for socket, news in update.items():
            if socket not in self.sockets:
                continue
            if news is None:
                del self.sockets[socket]
                socket.refuse(socket.worded(queries.unknown_class))
            elif news != self.sockets[socket]:
                self.sockets[socket] = news
                socket.post(news)


rooms = Rooms("class", ClassRoom)
