from functools import cache

from django.conf import settings
from redis import RedisError

from games.engine.queue import EngineQueue, EngineStatus


@cache
def engine_queue() -> EngineQueue:
    return EngineQueue(settings.REDIS_URL, settings.DATA_DIR)


def engine_status() -> EngineStatus:
    try:
        return engine_queue().status()
    except RedisError:
        return "absent"
