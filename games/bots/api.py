from typing import Literal, NotRequired

from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from games.jobs.queue import task_queue

router = Router(tags=["computer"])


class EngineJson(TypedDict):
    status: Literal["ready", "compiling", "absent"]
    starting: NotRequired[bool]  # With `absent`: a worker is loading the compiled engine, which takes seconds.


@router.get("engine", response=EngineJson, exclude_unset=True)
def engine(request: HttpRequest) -> EngineJson:
    """Whether the computer can move now. Its games wait until it can."""
    status = task_queue().worker_status()
    return {"status": "absent", "starting": True} if status == "starting" else {"status": status}
