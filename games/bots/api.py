from typing import Literal

from django.http import HttpRequest
from ninja import Router
from redis import RedisError
from typing_extensions import TypedDict

from games.bots.engine import engine_queue

router = Router(tags=["computer"])


class EngineJson(TypedDict):
    status: Literal["ready", "compiling", "absent"]


@router.get("engine", response=EngineJson)
def engine_status(request: HttpRequest) -> EngineJson:
    """Whether the computer can move now. Its games wait until it can."""
    try:
        return {"status": engine_queue().status()}
    except RedisError:
        return {"status": "absent"}
