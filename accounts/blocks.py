"""A block by either of two players keeps them apart."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import Block, Player
from accounts.signals import player_blocked


def block(by: Player, blocked: Player) -> None:
    Block.objects.get_or_create(by=by, blocked=blocked)
    player_blocked.send(Player, by=by, blocked=blocked)


def unblock(by: Player, blocked: Player) -> None:
    by.blocks.filter(blocked=blocked).delete()


def are_apart(first: Player, second: Player) -> bool:
    """Also true if either account is closed."""
    return not (first.is_active and second.is_active) or bool(blocked_pairs([first.pk, second.pk]))


def blocked_pairs(player_ids: Collection[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(by__in=player_ids, blocked__in=player_ids)
    return {frozenset(pair) for pair in blocks.values_list("by_id", "blocked_id")}


def avoided_by(player: Player) -> set[int]:
    blocks = Block.objects.filter(Q(by=player) | Q(blocked=player)).values_list("by_id", "blocked_id")
    return {end for block in blocks for end in block} - {player.pk}
