"""What might have gone unpushed makes every server read the database."""

import asyncio
from unittest import mock

import psycopg
from django.db import connection

from games.live import database
from games.live.pushes import Pushes


def test_work_that_is_run_again_on_a_new_connection_makes_every_server_doubt(new_site, postgres, monkeypatch):
    site, backends = new_site(postgres), []
    monkeypatch.setattr(database, "pushes", pushes := mock.Mock())
    monkeypatch.setattr(database, "_reconnect", lambda: (connection.close(), connection.connect()))

    def lose_the_first_connection():
        backends.append(connection.connection.info.backend_pid)
        if len(backends) == 1:
            with psycopg.connect(site.environment["DATABASE_URL"]) as other:
                other.execute("SELECT pg_terminate_backend(%s, 10000)", backends)
        connection.cursor().execute("SELECT 1")

    site.on_database(lambda: database._call(lose_the_first_connection, ()))
    assert (len(set(backends)), pushes.doubt_everywhere.call_count) == (2, 1)
    site.on_database(lambda: database._call(lose_the_first_connection, ()))
    assert pushes.doubt_everywhere.call_count == 1


def test_a_server_that_is_alone_keeps_back_only_what_a_newcomer_can_read(settings):
    settings.REDIS_URL, pushes = "redis://unused", Pushes()

    async def sent_to_redis(*, is_alone):
        pushes._loop = asyncio.get_running_loop()
        pushes.check_sending(is_alone=is_alone)
        pushes.publish("game.state", {}, is_stored=True)
        pushes.publish("game.chat", {})
        await asyncio.sleep(0)
        return {pushes._unsent.get_nowait()[0] for _ in range(pushes._unsent.qsize())} - {"nobody"}

    assert (asyncio.run(sent_to_redis(is_alone=True)), pushes.doubts) == ({"game.chat"}, 0)
    assert (asyncio.run(sent_to_redis(is_alone=False)), pushes.doubts) == ({"game.state", "game.chat", ""}, 1)
