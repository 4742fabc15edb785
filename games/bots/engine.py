from functools import cache

from django.conf import settings

from games.engine.queue import EngineQueue


@cache
def engine_queue() -> EngineQueue:
    return EngineQueue(settings.REDIS_URL, settings.DATA_DIR)
