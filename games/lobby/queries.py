"""The lobby as everyone sees it, and each player's own news."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.blocks import avoided_by
from accounts.models import Player
from games.lobby import timings
from games.lobby.matching import open_seeks, playable
from games.lobby.messages import ChallengeJson, NewsJson, SeekJson
from games.lobby.models import Seek, Visit
from games.lobby.sharing import roster
from games.notices import outbox
from games.play import timings as play_timings
from games.play.models import Seat, Status
from games.play.policy import Source
from games.play.queries import player_json
from games.play.visibility import visible_to
from games.rules import get_variant

MOST_SEEKS, MOST_ONLINE, MOST_GAMES = 100, 100, 6
_CHALLENGE_COLUMNS = (
    *("game_id", "side", "player__name", "player__is_bot"),
    *(f"game__{name}" for name in ("invited_id", "variant", "custom", "time_control", "rated", "policy")),
)


@dataclass(frozen=True)
class Overview:
    seeks: list[Seek]
    online: list[Player]
    game_versions: dict[str, int]

    @property
    def revision(self) -> str:
        """Changes whenever the lobby looks different."""
        seen = [seek.pk for seek in self.seeks], [player.name for player in self.online], self.game_versions
        return blake2b(repr(seen).encode(), digest_size=6).hexdigest()

    def seeks_for(self, player: Player | None) -> list[Seek]:
        avoided = avoided_by(player) if player else set()
        wants_bots = any(seek.bots for seek in self.seeks if seek.player == player) or bool(player and player.is_bot)
        welcoming = (seek for seek in self.seeks if seek.player_id not in avoided and seek.welcomes(player))
        return [seek for seek in welcoming if wants_bots or not seek.player.is_bot]


def at_a_board() -> QuerySet[Seat]:
    since = timezone.now() - play_timings.PRESENCE_LEASE
    return Seat.objects.filter(game__deadline__isnull=False, seen_at__gt=since)


def online_players() -> QuerySet[Player]:
    in_the_lobby = Visit.objects.filter(seen_at__gt=timezone.now() - timings.VISIT_LEASE)
    here = at_a_board().values("player_id").union(in_the_lobby.values("player_id"))
    return Player.objects.filter(pk__in=here, is_active=True).exclude(
        kind__in=(Player.Kind.COMPUTER, Player.Kind.PUPIL)
    )


def overview() -> Overview:
    now = timezone.now()
    watchable = at_a_board().filter(game__status=Status.PLAYING, game__custom=False).exclude(opponent=F("player"))
    public = watchable.filter(visible_to(None)).alias(is_paired=Q(game__source=Source.LOBBY))
    online, is_shared = online_players(), not roster.is_stale
    if is_shared:
        player_ids, game_ids = roster.value
        online, public = Player.objects.filter(pk__in=player_ids, is_active=True), public.filter(game__in=game_ids)
    games = public.order_by("-is_paired", "-game__created_at").values_list("game_id", "game__version")
    seen = Overview(
        playable(open_seeks(now).order_by("player__is_bot", "-is_live", "pk")[:MOST_SEEKS]),
        list(online.order_by("is_bot", "-kind", "name")[:MOST_ONLINE]),
        dict(list(dict(games[: 2 * MOST_GAMES]).items())[:MOST_GAMES]),
    )
    if not is_shared and len(seen.online) == MOST_ONLINE:  # A quieter lobby is cheap to read, and stays exact.
        roster.share([[player.pk for player in seen.online], list(seen.game_versions)])
    return seen


def seek_json(seek: Seek) -> SeekJson:
    return {
        "id": seek.pk,
        "player": player_json(seek.player),
        "variants": seek.variants,
        "clocks": seek.clocks,
        "rated": seek.rated,
        "bots": seek.bots,
        "live": seek.is_live,
    }


def seeks_of(player_ids: Collection[int]) -> list[Seek]:
    seeks = Seek.objects.filter(player__in=player_ids).exclude(expires_at__lte=timezone.now())
    return playable(seeks.select_related("player").order_by("-is_live"))


def _challenge_json(row: Mapping[str, Any]) -> ChallengeJson:
    """From the challenger's seat."""
    variant = row["game__variant"]
    return {
        "game": row["game_id"],
        "by": row["player__name"],
        "bot": row["player__is_bot"],
        "variant": variant,
        "custom": row["game__custom"],
        "clock": row["game__time_control"],
        "rated": row["game__rated"],
        "legs": (row["game__policy"] or {}).get("legs", 1),
        "side": next(side for side in get_variant(variant).rules.sides if side != row["side"]),
    }


def news_for(player_ids: Collection[int], revision: str = "") -> Mapping[int | None, NewsJson]:
    """By player. Anybody else, such as a visitor who is not signed in, gets news that is empty."""
    news: dict[int | None, NewsJson] = defaultdict(
        lambda: NewsJson(
            type="lobby", own_seeks=[], found=False, new_games=[], challenges=[], notices=[], revision=revision
        )
    )
    for seek in seeks_of(player_ids):
        news[seek.player_id]["own_seeks"].append(seek_json(seek))
        news[seek.player_id]["found"] |= seek.held_for_id is not None and seek.confirm_by is not None

    unvisited = Q(player__in=player_ids, seen_at=None, game__source=Source.LOBBY, game__status=Status.PLAYING)
    challenging = Q(game__invited__in=player_ids, player__isnull=False, game__status=Status.WAITING)
    unfinished = Seat.objects.filter(game__deadline__isnull=False).order_by("pk")
    for player_id, game_id, is_slow in unfinished.filter(unvisited).values_list(
        "player_id", "game_id", "game__is_correspondence"
    ):
        news[player_id]["new_games"].append({"game": game_id, "live": not is_slow})
    for challenge in unfinished.filter(challenging).values(*_CHALLENGE_COLUMNS):
        news[challenge["game__invited_id"]]["challenges"].append(_challenge_json(challenge))
    for player_id, standing in outbox.standing_for(player_ids).items():
        news[player_id]["notices"] = standing
    return news
