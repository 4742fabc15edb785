"""Work that is stored, so that it outlasts the server that began it."""

from datetime import timedelta
from typing import Any, Literal

from django.db import models, transaction
from django.utils import timezone

from games.live.pushes import pushes

JobStatus = Literal["queued", "running", "failed", "done"]
TOPIC = "jobs"  # A push wakes the servers.


class Job(models.Model):
    """Its row is deleted once it is done."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=100, help_text="What it works on, such as a game's id.")
    requested_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When any server may take it. Null if it failed.")
    attempts = models.PositiveIntegerField(default=0, help_text="Since it last made progress.")
    last_error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_a_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


def enqueue(kind: str, key: object, delay: timedelta = timedelta()) -> None:
    """A job that is waiting is not doubled, one that is running runs once more, and one that failed starts afresh."""
    now = timezone.now()
    job = Job(kind=kind, key=str(key), requested_at=now, due_at=now + delay)
    Job.objects.bulk_create([job], update_conflicts=True, unique_fields=["kind", "key"], update_fields=["requested_at"])
    Job.objects.filter(kind=kind, key=job.key, due_at=None).update(due_at=job.due_at, attempts=0)
    transaction.on_commit(lambda: pushes.publish(TOPIC, {}))


def cancel(kind: str, key: object) -> None:
    Job.objects.filter(kind=kind, key=str(key)).delete()


class Progress(models.Model):
    """The results of a job with many parts, stored as they come. The job's key is the row's."""

    JOB = ""  # Its kind.

    done = models.PositiveIntegerField(default=0, help_text="How many of its parts are.")
    requested_at = models.DateTimeField()

    class Meta:
        abstract = True

    def status(self, total: int) -> JobStatus:
        if self.done < total and self._job().exclude(due_at=None).exists():
            return "running" if self.done else "queued"
        if self.done < total:  # The job may have finished since this row was read.
            self.done = self._row().values_list("done", flat=True).first() or 0
        return "done" if self.done >= total else "failed"

    def advance(self, parts: int, **changes: Any) -> bool:
        """False if the row was deleted, or another server got there first."""
        unchanged = self._row().filter(done=self.done)
        self.done += parts
        if is_stored := bool(unchanged.update(done=self.done, **changes)):
            self._job().filter(attempts__gt=1).update(attempts=1)
        return is_stored

    def _row(self) -> models.QuerySet[Any]:
        return type(self)._default_manager.filter(pk=self.pk)

    def _job(self) -> models.QuerySet[Job]:
        return Job.objects.filter(kind=self.JOB, key=self.pk)
