"""What the site holds about a member. A feature declares its share in a module named `personal_data`."""

from collections.abc import Callable

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db.models import Model, Q

from accounts.models import Block, Player, Report, Token

Download = Callable[[Player], dict[str, object]]

DECLARED: set[type[Model]] = set()
DOWNLOADS: list[Download] = []
_erasers: list[Callable[[Player], object]] = []


def declare(*models: type[Model], download: Download | None, erase: Callable[[Player], object] | None) -> None:
    """Says what models that refer to a player add to the download, and what deleting the account erases of them."""
    DECLARED.update(models)
    if download:
        DOWNLOADS.append(download)
    if erase:
        _erasers.insert(0, erase)  # The account comes last, so that a deletion that fails halfway leaves it its name.


def download(member: Player) -> dict[str, object]:
    return {key: value for share in DOWNLOADS for key, value in share(member).items()}


def erase(member: Player) -> None:
    for erase_share in _erasers:
        erase_share(member)


def _download_account(member: Player) -> dict[str, object]:
    return {
        "name": member.name,
        "is_bot": member.is_bot,
        "language": member.language,
        "browser_language": member.browser_language,
        "joined_at": member.joined_at,
        "last_signed_in_at": member.last_login,
        "email_addresses": list(EmailAddress.objects.filter(user=member).order_by("pk").values("email", "verified")),
        "wants_reminders": member.wants_reminders,
        "tokens": list(member.tokens.order_by("pk").values("label", "created_at")),
        "blocked": list(member.blocks.order_by("pk").values_list("blocked__name", flat=True)),
        "reports": list(member.reports.order_by("pk").values("about__name", "text", "created_at")),
        "offered_guests": list(member.offered_guests.order_by("pk").values_list("name", flat=True)),
    }


def _erase_account(member: Player) -> None:
    """The row stays, without its name. Reports stay for the host until their evidence expires."""
    for owned in (member.tokens.all(), member.blocks.all(), EmailAddress.objects.filter(user=member)):
        owned.delete()
    member.name, member.email, member.is_superuser, member.last_login = f"Deleted-{member.pk}", "", False, None
    member.language = member.browser_language = ""
    member.set_unusable_password()
    member.save()
    member.offered_guests.update(offered_to=None)
    # The admin's history keeps the name of each player, and of both parties to each report, that a host changed.
    entries = LogEntry.objects.filter(content_type__app_label="accounts")
    entries.filter(content_type__model="player", object_id=str(member.pk)).update(object_repr=member.name)
    for report in Report.objects.filter(Q(by=member) | Q(about=member)):
        entries.filter(content_type__model="report", object_id=str(report.pk)).update(object_repr=str(report))


declare(Player, EmailAddress, Token, Block, Report, LogEntry, download=_download_account, erase=_erase_account)
