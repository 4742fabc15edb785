"""How many unfinished games a player may have. Requests that race may each take the last place."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.play.models import Status

MOST_OPEN_GAMES = 500
MOST_CHALLENGES = 200
MOST_CHALLENGES_FROM_ONE = 25  # So that one pest cannot use up a member's places.


def check_room(player: Player) -> None:
    if _is_full(player):
        message = _("You have %(most)d unfinished games. Finish one, or call one off, before you start another.")
        raise Refusal("too_many_games", message % {"most": MOST_OPEN_GAMES})


def check_opponents_room(opponent: Player) -> None:
    if _is_full(opponent):
        message = _("%(name)s has too many unfinished games to start another.")
        raise Refusal("too_many_games", message % {"name": opponent})


def _is_full(player: Player) -> bool:
    if not settings.RATE_LIMITS or player.is_computer:
        return False
    return player.seats.filter(game__deadline__isnull=False).values("game").distinct().count() >= MOST_OPEN_GAMES


def check_challenge(player: Player, invited: Player) -> None:
    if not settings.RATE_LIMITS:
        return
    standing = invited.challenges.filter(status=Status.WAITING)
    if standing.filter(seats__player=player).count() >= MOST_CHALLENGES_FROM_ONE:
        message = _("%(name)s has yet to answer %(most)d challenges of yours.")
        raise Refusal("too_many_challenges", message % {"name": invited, "most": MOST_CHALLENGES_FROM_ONE})
    if standing.count() >= MOST_CHALLENGES:
        raise Refusal("too_many_challenges", _("%(name)s has too many challenges to answer.") % {"name": invited})
