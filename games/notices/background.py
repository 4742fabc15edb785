from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.clearing import delete_some
from games.jobs import clearing, periodic, runner
from games.live.database import in_database
from games.notices import mail, outbox, reminders
from games.notices.models import Notice
from games.notices.push import delivery, subscriptions

_MOST_ATTEMPTS = 10_000  # At two an hour, more than any turn has time for.

runner.handles(outbox.MAIL_JOB, most_attempts=_MOST_ATTEMPTS, first_wait=timedelta(seconds=15))(mail.deliver)
for _service in settings.PUSH_SERVICES:
    # With the waits doubling, the last attempt comes about an hour after the first.
    runner.handles(
        outbox.PUSH_JOB.format(service=_service), at_once=8, most_attempts=8, first_wait=timedelta(seconds=30)
    )(delivery.deliver)
clearing.batch(subscriptions.clear_signed_out)


@periodic.sweep(reminders.LOOK_EVERY.total_seconds())
async def post_reminders() -> None:
    await in_database(reminders.post_due_reminders)


@clearing.batch
def clear_notices(most: int) -> int:
    """A reminder is kept while its turn lasts, or it would be posted again."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - outbox.LIFE)
    return delete_some(old.exclude(reminders.TURN_LASTS), most)
