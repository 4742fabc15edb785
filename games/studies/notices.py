from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.notices.outbox import Kind, dismiss
from games.studies.models import Study

MADE_AUTHOR = Kind(
    "made_author",
    lambda notice: _("You are now an author of the study “%(name)s”.") % notice.params,
    link=lambda notice: reverse("study", args=[notice.params["study"]]),
)


def forget(study: Study, author: Player) -> None:
    """They have opened it."""
    dismiss(player=author, kind=MADE_AUTHOR.name, params__study=study.pk)
