"""Lets the event loop use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import OperationalError, connection

Result = TypeVar("Result")

# Channels would send every socket through one thread, where one slow query stalls them all.
_executor = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")


async def in_database(function: Callable[..., Result], *args: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_executor, _call, function, args)


def _call(function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    pool = getattr(connection, "pool", None)
    if pool is None:
        return function(*args)
    try:
        return function(*args)
    except OperationalError:
        if connection.connection is None or not connection.connection.broken:
            raise
        # After a restart of Postgres every pooled connection would fail once.
        connection.close()
        pool.drain()
        return function(*args)
    finally:
        connection.close()  # Back to the pool.
