"""The base of all rooms, tried with a kind of its own: scoreboards, whose database is a dictionary."""

import asyncio
import threading

import pytest

from games.live import rooms
from games.live.pushes import Pushes
from games.live.socket import Socket


class Watcher(Socket):
    def __init__(self):
        super().__init__()
        self.seen = []

    def post(self, message):
        self.seen.append(message)


class Site:
    def __init__(self):
        self.scores, self.reads = {}, []
        site = self

        class Scoreboard(rooms.Room):
            @classmethod
            def read(cls, boards):
                return site.read(boards)

            def show(self, score):
                for socket, sent in self.sockets.items():
                    if score != sent:
                        self.sockets[socket] = score
                        socket.post(score)

            def apply(self, push):
                if "score" in push:
                    self.show(push["score"])
                return "score" in push

        self.boards = rooms.Rooms("scores", Scoreboard)

    def read(self, boards):
        self.reads.append(sorted(board.key for board in boards))
        return {board: self.scores[board.key] for board in boards if board.key in self.scores}

    def watch(self, key):
        watcher = Watcher()
        self.boards.open(key, watcher).sockets[watcher] = None
        return watcher

    async def push(self, key, **push):
        await rooms.pushes.run()
        self.boards.publish(key, push)
        await asyncio.sleep(0)


@pytest.fixture
def site(monkeypatch, settings):
    settings.REDIS_URL = ""
    monkeypatch.setattr(rooms, "pushes", Pushes())
    monkeypatch.setattr(rooms, "_SPREAD_S", 0)
    monkeypatch.setattr(rooms, "_REST_S", 0)
    return Site()


def test_a_push_with_news_reaches_its_own_room_without_a_read(site):
    first, second, elsewhere = site.watch("york"), site.watch("york"), site.watch("birka")
    asyncio.run(site.push("york", score=3))
    assert (first.seen, second.seen, elsewhere.seen, site.reads) == ([3], [3], [], [])


def test_a_burst_of_hints_costs_one_read_of_that_room(site):
    async def burst():
        for _ in range(5):
            await site.push("york")
        await site.boards.catch_up_stale()

    watcher, _elsewhere = site.watch("york"), site.watch("birka")
    site.scores = {"york": 1, "birka": 2}
    asyncio.run(burst())
    assert (watcher.seen, site.reads) == ([1], [["york"]])


def test_lost_pushes_are_repaired_from_the_database_in_batches(site, monkeypatch):
    monkeypatch.setattr(rooms, "_BATCH", 2)
    site.scores = {"a": 1, "b": 2, "c": 3}
    watchers = [site.watch(key) for key in site.scores]
    asyncio.run(site.boards.catch_up_due())
    assert ([watcher.seen for watcher in watchers], site.reads) == ([[1], [2], [3]], [["a", "b"], ["c"]])


def test_a_socket_that_is_not_admitted_is_sent_nothing_and_costs_no_read(site):
    stranger = Watcher()
    site.boards.open("york", stranger)
    site.scores["york"] = 1
    asyncio.run(site.push("york", score=1))
    asyncio.run(site.boards.catch_up_due())
    assert (stranger.seen, site.reads) == ([], [])


def test_a_room_closes_with_its_last_socket_and_other_listeners_go_on(site):
    heard = []
    rooms.pushes.listen("scores.york", lambda topic, push: heard.append(push))
    first, second = site.watch("york"), site.watch("york")
    first.on_close.close()
    asyncio.run(site.push("york", score=1))
    assert (first.seen, second.seen, len(site.boards)) == ([], [1], 1)
    second.on_close.close()
    asyncio.run(site.push("york", score=2))
    assert (second.seen, len(site.boards), heard) == ([1], 0, [{"score": 1}, {"score": 2}])


def test_a_slow_read_is_not_shown_after_a_newer_one(site, monkeypatch):
    has_read, may_return = threading.Event(), threading.Event()

    def read_slowly_at_first(boards):
        found = Site.read(site, boards)
        if not has_read.is_set():
            has_read.set()
            may_return.wait()
        return found

    async def overlap():
        slow = asyncio.create_task(site.boards.catch_up_due())
        await asyncio.to_thread(has_read.wait)
        site.scores["york"] = 2
        await site.push("york")
        quick = asyncio.create_task(site.boards.catch_up_stale())
        await asyncio.wait([quick], timeout=0.05)
        may_return.set()
        await asyncio.gather(slow, quick)

    monkeypatch.setattr(site, "read", read_slowly_at_first)
    watcher, site.scores["york"] = site.watch("york"), 1
    asyncio.run(overlap())
    assert watcher.seen == [1, 2]


def test_a_room_that_trusts_pushes_is_read_only_when_one_may_have_been_lost(site, monkeypatch):
    monkeypatch.setattr(rooms.Room, "trusts_pushes", True)
    monkeypatch.setattr(rooms, "_SUBSCRIBED_WITHIN_S", 0)
    watcher, seen = site.watch("york"), []
    for score, doubts in ((1, 0), (2, 0), (3, 1), (4, 1)):
        site.scores["york"], rooms.pushes.doubts = score, doubts
        asyncio.run(site.boards.catch_up_due())
        seen.append(watcher.seen[-1])
    assert (seen, len(site.reads)) == ([1, 1, 3, 3], 2)


def test_a_room_that_holds_presence_gets_its_last_read_even_after_an_outage(site, monkeypatch):
    monkeypatch.setattr(rooms.Room, "holds_presence", True)
    site.watch("york").on_close.close()
    with monkeypatch.context() as outage, pytest.raises(ZeroDivisionError):  # noqa: PT012
        outage.setattr(site, "read", lambda boards: 1 / 0)
        asyncio.run(site.boards.catch_up_due())
    for _ in range(2):
        asyncio.run(site.boards.catch_up_due())
    assert site.reads == [["york"]]
