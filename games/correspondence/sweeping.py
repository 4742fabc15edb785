"""What follows a change to a correspondence game: a planned answer, or else a pause for a holiday."""

from typing import Any

from games.correspondence import holidays, plans
from games.correspondence.models import TOPIC
from games.live.pushes import pushes
from games.play.table import Table


def wake_sweeps(table: Table, **kwargs: Any) -> None:
    if table.game.is_correspondence:
        pushes.publish_here(TOPIC)


def sweep() -> None:
    plans.sweep()
    holidays.sweep()
