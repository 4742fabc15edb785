import pytest
from asgiref.sync import sync_to_async

from games.jobs.queue import task_queue


@pytest.fixture
def queue(settings, tmp_path):
    """This test's own, in `tmp_path`."""
    settings.DATA_DIR, settings.REDIS_URL = tmp_path, ""
    task_queue.cache_clear()
    yield task_queue()
    task_queue.cache_clear()


@pytest.fixture
def one_connection(monkeypatch):
    """Under `async_to_sync`, the server's loops then use the test's own transaction."""
    for module in ("bots.driver", "jobs.runner", "live.rooms", "notices.mail", "notices.push.delivery"):
        monkeypatch.setattr(f"games.{module}.in_database", lambda call, *args: sync_to_async(call)(*args))
