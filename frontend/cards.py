"""A game as one entry of a list, seen from one player's seat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from frontend import words
from games.play.table import Table
from games.rules import get_variant


def terms_of(table: Table) -> str:
    name = _(get_variant(table.game.variant).name)
    if table.game.custom:
        name = _("%(variant)s, house rules") % {"variant": name}
    return f"{name} · {words.clock_name(table.control)}"


@dataclass(frozen=True)
class GameCard:
    table: Table
    player: Player

    @property
    def position(self) -> str:
        return self.table.rules.format_position(self.table.state)

    @property
    def terms(self) -> str:
        return terms_of(self.table)

    @property
    def title(self) -> str:
        if self.table.is_one_screen:
            return _("On one screen")
        opponent = self.table.player(self.table.other(self.table.sides_of(self.player.pk)[0]))
        return _("Against %(name)s") % {"name": opponent.name} if opponent else _("Invitation")

    @property
    def is_players_turn(self) -> bool:
        return self.table.is_playing and self.table.to_move in self.table.sides_of(self.player.pk)

    @property
    def standing(self) -> str:
        table, winner = self.table, self.table.game.winner
        if table.is_playing:
            return _("Your turn") if self.is_players_turn else _("Their turn")
        if not table.is_over:
            return _("Waiting for a friend")
        if not winner:
            return _("No winner")
        if table.is_one_screen:
            return str(words.WINS[winner])
        return _("You won") if winner in table.sides_of(self.player.pk) else _("You lost")
