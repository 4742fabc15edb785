from django.urls import reverse
from django.utils.translation import gettext as _

from games.notices.outbox import Kind

MADE_AUTHOR = Kind(
    "made_author",
    lambda notice: _("You are now an author of the study “%(name)s”.") % notice.params,
    link=lambda notice: reverse("study", args=[notice.params["study"]]),
)
