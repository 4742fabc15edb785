from datetime import timedelta
from functools import partial

from django.utils import timezone

from accounts.clearing import delete_some
from games.jobs import clearing, napping, periodic
from games.jobs.models import Job
from games.jobs.requests import workers
from games.jobs.runner import Runner, announce_due_jobs
from games.live.loops import forever
from games.live.servers import roll
from games.live.sleep import while_awake

FAILED_KEPT = timedelta(days=30)

periodic.service(workers.run)
periodic.service(Runner().run)
periodic.service(partial(while_awake, 1, roll.call))
periodic.service(partial(forever, napping.nap_if_idle))
periodic.sweep(2)(announce_due_jobs)
periodic.wake_for(Job, "due_at")


@clearing.batch
def clear_failed_jobs(most: int) -> int:
    return delete_some(Job.objects.filter(due_at=None, requested_at__lt=timezone.now() - FAILED_KEPT), most)
