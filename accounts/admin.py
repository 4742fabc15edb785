from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.members import close_account
from accounts.models import Player, Report

admin.site.unregister([Group, EmailAddress])
admin.site.disable_action("delete_selected")
admin.site.site_header = admin.site.site_title = _("Hnefatafl admin")


class ReadMostly:
    """Rows come and go through the site's own actions, which do more than write them."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _close(request: HttpRequest, players: QuerySet[Player]) -> int:
    closing = players.filter(is_active=True).exclude(kind=Player.Kind.COMPUTER).exclude(pk=request.user.pk or 0)
    for player in closing:
        close_account(player)
    return len(closing)


@admin.register(Player)
class PlayerAdmin(ReadMostly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "kind", "is_active", "joined_at"]
    list_filter = ["kind", "is_active"]
    search_fields = ["name", "email"]
    readonly_fields = ["name", "kind", "email", "is_active", "joined_at"]
    fields = [*readonly_fields, "is_superuser"]
    actions = ["close", "reopen"]

    @admin.action(description=_("Close these accounts, and end their games"))
    def close(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.message_user(request, _("Accounts closed: %(count)d.") % {"count": _close(request, players)})

    @admin.action(description=_("Reopen these accounts"))
    def reopen(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        count = players.exclude(name__startswith="Deleted-").update(is_active=True)
        self.message_user(request, _("Accounts reopened: %(count)d.") % {"count": count})


@admin.register(Report)
class ReportAdmin(ReadMostly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["created_at", "about", "by", "text", "handled"]
    list_filter = ["handled"]
    ordering = ["handled", "-created_at"]
    readonly_fields = ["about", "by", "text", "evidence", "created_at"]
    actions = ["close", "dismiss"]

    @admin.action(description=_("Close the reported accounts"))
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        count = _close(request, Player.objects.filter(pk__in=reports.values("about")))
        reports.update(handled=True)
        self.message_user(request, _("Accounts closed: %(count)d.") % {"count": count})

    @admin.action(description=_("Mark as handled"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(handled=True)
