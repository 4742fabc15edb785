"""The turning points of an account."""

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts import signals
from accounts.models import Block, Player


def merge_guest(guest: Player, member: Player) -> None:
    signals.guest_merged.send(Player, guest=guest, member=member)
    blocks = Block.objects.filter(Q(by=guest) | Q(blocked=guest)).values_list("by_id", "blocked_id")
    pairs = [[member.pk if end == guest.pk else end for end in block] for block in blocks]
    inherited = [Block(by_id=by, blocked_id=blocked) for by, blocked in pairs if by != blocked]
    Block.objects.bulk_create(inherited, ignore_conflicts=True)


def close_account(player: Player) -> None:
    """Signs the player out everywhere, and gives up their games."""
    player.is_active = False
    player.save(update_fields=["is_active"])
    player.note_revocation()
    signals.player_closed.send(Player, player=player)


def delete_account(member: Player) -> None:
    """Leaves only a nameless seat in each of the member's games."""
    close_account(member)
    signals.member_deleted.send(Player, player=member)
    for owned in (member.tokens.all(), member.blocks.all(), EmailAddress.objects.filter(user=member)):
        owned.delete()
    member.name, member.email, member.is_superuser, member.last_login = f"Deleted-{member.pk}", "", False, None
    member.set_unusable_password()
    member.save()
