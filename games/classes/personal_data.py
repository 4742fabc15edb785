from accounts import personal_data
from accounts.models import Player
from games.classes import expiry, queries, writing
from games.classes.models import Pupil, SchoolClass


def _download(member: Player) -> dict[str, object]:
    return {"classes": [writing.whole_class(each, member.pk) for each in queries.taught_by(member)]}


def _erase(member: Player) -> None:
    for school_class in member.classes.all():
        expiry.delete(school_class)


personal_data.declare(SchoolClass, Pupil, download=_download, erase=_erase)
