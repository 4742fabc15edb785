"""Lets the event loop use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import OperationalError, connection
from django.utils.translation import activate, get_language

Result = TypeVar("Result")

# Channels would send every socket through one thread, where one slow query stalls them all.
_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")
# Moves have threads of their own, so that a crowd that connects, or a large event, cannot fill the queue before them.
_move_threads = (
    ThreadPoolExecutor(settings.MOVE_THREADS, thread_name_prefix="moves") if settings.MOVE_THREADS else _threads
)


async def in_database(function: Callable[..., Result], *args: Any) -> Result:
    """The function runs in the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _speaking, get_language(), function, args)


async def among_moves(function: Callable[..., Result], *args: Any) -> Result:
    """As `in_database`, for the players' actions and what must keep its place among them."""
    return await asyncio.get_running_loop().run_in_executor(_move_threads, _speaking, get_language(), function, args)


def _speaking(language: str | None, function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    if language and language != get_language():
        activate(language)
    return _call(function, args)


def _call(function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    """Each thread keeps its connection, as taking one from the pool costs as much as a query."""
    if _is_broken():
        _reconnect()
    try:
        return function(*args)
    except OperationalError:
        if not _is_broken():
            raise
    _reconnect()
    return function(*args)


def _is_broken() -> bool:
    return bool(getattr(connection.connection, "closed", False))


def _reconnect() -> None:
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.drain()  # After a restart of Postgres every pooled connection would fail once.


def lock_for_transaction(name: int) -> None:
    """Waits for whoever holds the lock, on any server. SQLite's transactions already run one at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [name])


async def query_and_release(function: Callable[..., Result], *args: Any) -> Result:
    """For a request that then waits. It returns its connection at once, or such requests would use up the pool."""

    def call() -> Result:
        try:
            return function(*args)
        finally:
            if not connection.in_atomic_block:
                connection.close()

    return await sync_to_async(call)()
