"""Turns seeks that agree into games."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.blocks import are_apart, blocked_pairs
from accounts.models import Player
from games.live.quarantine import Quarantine
from games.lobby import notices, pairing, timings
from games.lobby.models import Placement, Seek, changing_lobby
from games.play.actions import Terms, open_game
from games.play.models import Reason, Seat, Status
from games.play.policy import Policy, Source
from games.ratings.queries import skills_of
from games.rules import get_variant

_PAST_SIDES_COUNTED = 10

_quarantine = Quarantine("pairing")


def open_seeks(now: datetime) -> QuerySet[Seek]:
    return (
        Seek.objects.filter(held_for=None, stands_in=False)
        .exclude(expires_at__lte=now)
        .select_related("player")
        .order_by("pk")
    )


def candidates_of(seeks: Sequence[Seek], now: datetime) -> list[pairing.Candidate]:
    skills = skills_of({seek.player_id for seek in seeks})
    return [
        pairing.Candidate(
            seek.pk,
            seek.player_id,
            seek.variants,
            seek.controls,
            seek.rated,
            (now - seek.created_at).total_seconds(),
            {key: skills[seek.player_id, key].rating for key in seek.variants if (seek.player_id, key) in skills},
            seek.player.is_bot,
            seek.bots,
        )
        for seek in seeks
    ]


def playable(seeks: Iterable[Seek]) -> list[Seek]:
    """Leaves out, and logs, any seek whose variants or clocks this server cannot read."""
    found = []
    for seek in seeks:
        with _quarantine.guard(seek.pk):
            if all(map(get_variant, seek.variants)) and seek.controls:  # Each raises if it cannot.
                found.append(seek)
    return found


def pair_seeks() -> None:
    """Several servers may do this at once. Each pair is checked again under the lock."""
    now = timezone.now()
    lapsed = Seek.objects.filter(Q(expires_at__lte=now) | Q(held_for__isnull=False, confirm_by__lte=now))
    for ended in (lapsed, Seek.objects.filter(stands_in=True, held_for=None)):
        if ended.exists():
            with changing_lobby():
                ended.delete()
    seeks = playable(open_seeks(now))
    candidates = candidates_of(seeks, now)
    blocked = blocked_pairs({seek.player_id for seek in seeks})

    def may_meet(players: frozenset[int]) -> bool:
        # Two players whose game fails to start are kept apart for a while, so that each can meet somebody else.
        return players not in blocked and not _quarantine.holds(players)

    for pair in pairing.pair(candidates, may_meet):
        both = open_seeks(now).filter(pk__in=[pair.first.id, pair.second.id])
        with _quarantine.guard(frozenset((pair.first.player_id, pair.second.player_id))), changing_lobby():
            if len(still_open := list(both)) == 2 and not are_apart(*(seek.player for seek in still_open)):
                start_or_hold(still_open, pair)


def start_or_hold(seeks: Sequence[Seek], pair: pairing.Pair, *, willing: Player | None = None) -> str | None:
    """Under the lock, starts the game and returns its id, or holds the seeks until a busy player confirms."""
    is_live = pair.clock is None or pair.clock.is_real_time
    busy = [seek for seek in seeks if is_live and seek.player != willing and _is_playing_computer(seek.player)]
    if not busy:
        return start_game(seeks, pair)
    for seek in seeks:
        if seek.pk is None:
            seek.player.seeks.filter(stands_in=True).delete()
            seek.stands_in = True
            seek.save()
    for seek, other in zip(seeks, reversed(seeks), strict=True):
        seek.held_for, seek.confirm_by = other, timezone.now() + timings.CONFIRM_WITHIN if seek in busy else None
        seek.save(update_fields=["held_for", "confirm_by"])
    return None


def _is_playing_computer(player: Player) -> bool:
    since = timezone.now() - timings.PLAYING_COMPUTER_WITHIN
    seats = Seat.objects.filter(player=player, opponent__kind=Player.Kind.COMPUTER, game__status=Status.PLAYING)
    return seats.filter(Q(seen_at__gt=since) | Q(game__turn_started_at__gt=since)).exists()


def start_game(seeks: Sequence[Seek], pair: pairing.Pair) -> str:
    rules = get_variant(pair.variant).rules
    index = pairing.choose_side(_past_sides(seeks[0].player), _past_sides(seeks[1].player), secrets.randbelow(2))
    seated = {index: seeks[0], 1 - index: seeks[1]}
    policy = Policy(first_move_s=timings.FIRST_MOVE_S if pair.clock and pair.clock.is_real_time else None)
    terms = Terms(Source.LOBBY, pair.variant, rules, pair.clock, pair.rated, policy)
    table = open_game(terms, {side: seated[i].player for i, side in enumerate(rules.sides)})
    game = table.game
    notices.tell_paired(table)
    Placement.objects.bulk_create(
        Placement(seek_id=seek.pk, game=game, player=seek.player, side_index=i, created_at=game.created_at)
        for i, seek in seated.items()
    )
    used = Q(pk__in=[seek.pk for seek in seeks if seek.pk])
    if not game.is_correspondence:
        used |= Q(player__in=[seek.player for seek in seeks], is_live=True)
    Seek.objects.filter(used).delete()
    return game.id


def _past_sides(player: Player) -> list[pairing.PastSide]:
    latest = player.placements.order_by("-pk").values_list("side_index", "game__reason")[:_PAST_SIDES_COUNTED]
    return [pairing.PastSide(index, aborted=reason == Reason.ABORTED) for index, reason in latest]
