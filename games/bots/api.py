from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from accounts.refusal import REFUSALS
from games.bots.engine import engine_status
from games.engine.queue import EngineStatus

router = Router(tags=["computer"])


class EngineJson(TypedDict):
    status: EngineStatus


@router.get("engine", response={200: EngineJson, **REFUSALS})
def engine(request: HttpRequest) -> EngineJson:
    """Whether the computer can move now. Its games wait until it can."""
    return {"status": engine_status()}
