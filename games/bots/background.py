from games.bots import search
from games.bots.driver import Driver
from games.jobs import periodic
from games.jobs.queue import task_queue
from games.jobs.worker import TASKS
from games.play.models import Game

TASKS[search.TASK] = search.run_search
_driver = Driver()
periodic.service(_driver.run)
periodic.sweep(1)(_driver.sweep)
periodic.wake_for(Game, "computer_due_at")


@periodic.SiteGauge("hnefatafl_computer_turns_failed", "Games whose search has failed.")
def count_failed_turns() -> int:
    return Game.objects.filter(computer_due_at__isnull=False, computer_stall="failed").count()


@periodic.SiteGauge("hnefatafl_searches_waiting", "Searches that no worker has taken.", part="queue")
def count_waiting_searches() -> int:
    return task_queue().count_moves()


@periodic.SiteGauge("hnefatafl_engine_ready", "Whether some worker can search.", part="queue", when_down=0)
def is_engine_ready() -> bool:
    return task_queue().worker_status() == "ready"
