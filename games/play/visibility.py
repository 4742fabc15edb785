"""Who may see a game. To anybody else it does not exist."""

import re

from django.db.models import Exists, OuterRef, Q, TextField, Value
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Coalesce
from django.db.models.lookups import In

from accounts.models import Player
from games.play.models import GAME_ID_PATTERN, Game, Seat
from games.play.policy import ANYONE
from games.play.refusals import unknown_game
from games.play.signals import groups_asked
from games.play.table import Table


def may_see(table: Table, viewer_id: int | None) -> bool:
    if table.policy.watchers == ANYONE or table.sides_of(viewer_id):
        return True
    return viewer_id is not None and (viewer_id == table.game.invited_id or table.policy.watchers in _groups(viewer_id))


def visible_to(viewer_id: int | None, path: str = "game__") -> Q:
    """`may_see` as a filter. `path` leads from the filtered model to its game, and is empty for games themselves."""
    watchers = Coalesce(KeyTextTransform("watchers", f"{path}policy"), Value(ANYONE), output_field=TextField())
    if viewer_id is None:
        return Q(In(watchers, [ANYONE]))
    plays = Exists(Seat.objects.filter(game=OuterRef(f"{path}id"), player=viewer_id))
    return Q(In(watchers, [ANYONE, *_groups(viewer_id)])) | Q((f"{path}invited", viewer_id)) | Q(plays)


def _groups(viewer_id: int) -> list[str]:
    return [name for _receiver, names in groups_asked.send(Table, player_id=viewer_id) for name in names or ()]


def check_visible(table: Table, viewer_id: int | None) -> None:
    if not may_see(table, viewer_id):
        raise unknown_game()


def find_game(game_id: str, viewer_id: int | None) -> Table:
    """How a page, a route or a socket reads a game for its visitor."""
    check_visible(table := Table.load(game_id), viewer_id)
    return table


def is_in_own_class(pupil: Player, game_id: str) -> bool:
    """A pupil is kept from every other game, even one that anybody may see."""
    games = Game.objects.filter(pk=game_id, policy__watchers=pupil.group)
    return re.fullmatch(GAME_ID_PATTERN, game_id) is not None and games.exists()
