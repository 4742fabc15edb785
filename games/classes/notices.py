"""What a teacher is told."""

from datetime import datetime

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.classes.models import SchoolClass
from games.notices import outbox
from games.notices.models import Notice


def _text(notice: Notice) -> str:
    day = date_format(datetime.fromisoformat(notice.params["at"]), "DATE_FORMAT")
    return _("Your class %(name)s will be deleted on %(day)s.") % {"name": notice.params["name"], "day": day}


EXPIRING = outbox.Kind(
    "class_expiring",
    _text,
    lambda notice: reverse("class", args=[notice.params["school_class"]]),
    mail_body=lambda notice: _("Its pupils and their games go with it. You can keep it for longer here:"),
    is_pushed=True,
    topic="events",
)


def warn(school_class: SchoolClass) -> None:
    at = school_class.expires_at.isoformat()
    EXPIRING.post(school_class.teacher_id, school_class=school_class.pk, name=school_class.name, at=at)


def take_back_warning(school_class: SchoolClass) -> None:
    outbox.dismiss(player=school_class.teacher_id, kind=EXPIRING.name, params__school_class=school_class.pk)
