import os

from games.jobs import runner
from games.jobs.queue import Priority
from games.jobs.requests import workers
from games.jobs.worker import TASKS

TASKS.update({"raises": lambda payload: 1 / 0, "kills": lambda payload: os._exit(1), "works": dict})


@runner.handles("planted", at_once=3, most_interruptions=3)
async def planted(key):
    await workers.ask(key, {}, Priority.REVIEW)
