from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.members import check_not_last_host, close_account
from accounts.models import LegalText, Player, Report
from accounts.refusal import Refusal

admin.site.unregister([Group, EmailAddress])
admin.site.disable_action("delete_selected")
admin.site.site_header = admin.site.site_title = _("Hnefatafl admin")


class ReadMostly:
    """No adding or deleting here: the site's own actions do that, and do more than write the row."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _close(request: HttpRequest, players: QuerySet[Player]) -> None:
    closed = 0
    for player in players.filter(is_active=True).exclude(kind=Player.Kind.COMPUTER):
        if player == request.user:
            messages.error(request, _("You cannot close your own account here."))
            continue
        try:
            close_account(player)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            closed += 1
    messages.info(request, _("Accounts closed: %(count)d.") % {"count": closed})


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_is_superuser(self) -> Any:
        """The admin checks and saves in one transaction, so the hosts stay locked until the change is stored."""
        is_host = self.cleaned_data["is_superuser"]
        if is_host and not self.instance.is_member:
            raise forms.ValidationError(_("Only a member can be a host."))
        if not is_host:
            try:
                check_not_last_host(self.instance)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.message) from refusal
        return is_host


@admin.register(Player)
class PlayerAdmin(ReadMostly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "kind", "is_active", "joined_at"]
    list_filter = ["kind", "is_active"]
    search_fields = ["name", "email"]
    readonly_fields = ["name", "kind", "email", "is_active", "joined_at"]
    fields = [*readonly_fields, "is_superuser"]
    actions = ["close", "reopen"]
    form = PlayerForm

    def save_model(self, request: HttpRequest, obj: Player, form: PlayerForm, change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # Not the rest, which the player may have changed meanwhile.

    @admin.action(description=_("Close these accounts, and end their games"))
    def close(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        _close(request, players)

    @admin.action(description=_("Reopen these accounts"))
    def reopen(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        count = players.exclude(pk__in=Player.objects.deleted()).update(is_active=True)
        self.message_user(request, _("Accounts reopened: %(count)d.") % {"count": count})


@admin.register(Report)
class ReportAdmin(ReadMostly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["created_at", "about", "by", "text", "handled"]
    list_filter = ["handled"]
    ordering = ["handled", "-created_at"]
    readonly_fields = ["about", "by", "text", "evidence", "evidence_until", "created_at"]
    actions = ["close", "dismiss"]

    @admin.action(description=_("Close the reported accounts"))
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        _close(request, Player.objects.filter(pk__in=reports.values("about")))
        reports.filter(about__is_active=False).update(handled=True)

    @admin.action(description=_("Mark as handled"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(handled=True)


class LegalTextForm(forms.ModelForm):  # type: ignore[type-arg]
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("Every language")), *settings.LANGUAGES]
    )


admin.site.register(LegalText, form=LegalTextForm)
