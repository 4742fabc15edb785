"""The score between two players, as pages say it."""

from dataclasses import dataclass

from django.urls import reverse

from accounts.models import Player
from games.company.queries import ScoreJson, score_between
from games.play.table import Table


@dataclass(frozen=True)
class Score:
    player: Player
    opponent: Player
    results: ScoreJson

    @property
    def points(self) -> str:
        draws = self.results["draw"]
        halves = (2 * self.results["win"] + draws, 2 * self.results["loss"] + draws)
        return "\N{EN DASH}".join(f"{each // 2 or ''}½" if each % 2 else str(each // 2) for each in halves)

    @property
    def games_url(self) -> str:
        return reverse("profile", args=[self.player.name], query={"opponent": self.opponent.name}, fragment="games")


def score_of(player: Player, opponent: Player, viewer: Player | None) -> Score | None:
    """None until they have finished a game."""
    results = score_between(player, opponent, viewer.pk if viewer else None)
    return Score(player, opponent, results) if any(results.values()) else None


def score_shown(table: Table, viewer: Player | None) -> Score | None:
    """For a game's page, with the viewer first if they play in it."""
    first, second = sorted((seat.player for seat in table.seats.values()), key=lambda player: player != viewer)
    if not (first and second and first.is_active and second.is_active) or first == second:
        return None
    if first.is_pupil or second.is_pupil:  # They have no profile to lead to.
        return None
    return score_of(first, second, viewer)
