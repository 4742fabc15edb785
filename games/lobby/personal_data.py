from accounts import personal_data
from accounts.models import Player
from games.lobby.models import Placement, Seek, Visit
from games.lobby.queries import seek_json


def _download(member: Player) -> dict[str, object]:
    return {"seeks": list(map(seek_json, member.seeks.order_by("pk")))}


# Closing the account, which comes first, has deleted its seeks and its visit. A placement only repeats a seat.
personal_data.declare(Seek, Visit, Placement, download=_download, erase=None)
