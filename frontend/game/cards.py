"""A game as one entry of a list."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Player
from frontend import words
from games.play.models import Pause, Reason
from games.play.queries import name_of
from games.play.table import Table
from games.rules import Side, get_variant


@dataclass(frozen=True)
class Card:
    """As a watcher sees it."""

    table: Table

    @property
    def terms(self) -> str:
        table = self.table
        name = _(get_variant(table.game.variant).name)
        if table.game.custom:
            name = _("%(variant)s, house rules") % {"variant": name}
        if table.is_imported:
            return " · ".join([name, _("Imported")])
        marks = [_("Rated") if table.game.rated else "", _("Match") if table.policy.legs > 1 else ""]
        return " · ".join([name, words.clock_name(table.control), *filter(None, marks)])

    @property
    def title(self) -> str:
        first, second = (name_of(self.table, side) or words.SIDES[side] for side in self.table.seats)
        return _("%(first)s against %(second)s") % {"first": first, "second": second}

    @property
    def standing(self) -> str:
        if self.table.is_over:
            game = self.table.game
            if game.winner:
                return str(words.WINS[game.winner])
            return _("Draw") if self.table.has_result and game.reason != Reason.UNFINISHED else _("No result")
        if self.table.is_paused:
            return _("Paused for a holiday") if self.table.game.pause == Pause.HOLIDAY else _("Paused")
        return str(words.TURNS[self.table.to_move])


@dataclass(frozen=True)
class ChallengeCard(Card):
    is_due = True

    @property
    def title(self) -> str:
        name = next(seat.player for seat in self.table.seats.values() if seat.player)
        return _("%(name)s challenges you") % {"name": name}

    @property
    def standing(self) -> str:
        return _("Waiting for your answer")


@dataclass(frozen=True)
class SeatCard(Card):
    """From one player's seat. `is_own` says that the reader is that player."""

    player: Player
    is_own: bool = True

    @property
    def side(self) -> Side:
        return self.table.sides_of(self.player.pk)[0]

    @property
    def title(self) -> str:
        if self.table.is_one_screen:
            return _("On one screen")
        opponent = self.table.player(self.table.other(self.side)) or self.table.game.invited
        return _("Against %(name)s") % {"name": opponent} if opponent else _("Invitation")

    @property
    def is_due(self) -> bool:
        is_running = self.table.is_playing and not self.table.is_paused
        return self.is_own and is_running and self.table.to_move in self.table.sides_of(self.player.pk)

    @property
    def standing(self) -> str:
        table = self.table
        if table.is_over:
            return self._result
        if not table.is_playing:
            return _("Waiting for an answer") if table.game.invited_id else _("Waiting for a friend")
        if table.is_paused:
            return super().standing
        turn = (_("Your turn") if self.is_due else _("Their turn")) if self.is_own else super().standing
        if not (table.game.is_correspondence and table.game.deadline):
            return turn
        return _("%(turn)s, %(time)s left") % {"turn": turn, "time": timeuntil(table.game.deadline, timezone.now())}

    @property
    def _result(self) -> str:
        game = self.table.game
        if not self.table.has_result:
            return {Reason.ABORTED: _("Aborted"), Reason.ANNULLED: _("Annulled")}.get(
                Reason(game.reason), _("Abandoned")
            )
        if self.table.is_one_screen:
            return str(words.WINS[game.winner]) if game.winner else _("Draw")
        result = _("Won") if game.winner == self.side else _("Lost") if game.winner else _("Drew")
        change = self.table.seats[self.side].rating_change
        points = "" if change is None else f" · {change:+}".replace("-", "\u2212")
        return f"{result} · {words.SIDES[self.side]}{points}"
