"""Blocking and reporting."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import blocks, rates
from accounts.guests import visitor_or_new_guest
from accounts.models import Player, Report
from accounts.refusal import Refusal
from frontend.forms import ReportForm
from frontend.views.refusals import refusals_shown, says_when_to_retry
from games.play import chat
from games.play.table import Table


def _other_person(request: HttpRequest, name: str) -> Player:
    other = Player.objects.named(name).first()
    if other is None or other.is_computer or other == request.user:
        raise Http404
    return other


@require_POST
@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    player, other = visitor_or_new_guest(request), _other_person(request, name)
    if "undo" in request.POST:
        blocks.unblock(player, other)
        messages.info(request, _("%(name)s is no longer blocked.") % {"name": other})
    else:
        blocks.block(player, other)
        message = _("%(name)s is blocked. You two cannot chat, challenge each other or be paired.")
        messages.info(request, message % {"name": other})
    return redirect("profile", (other if other.is_active else player).name)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@says_when_to_retry
def report(request: HttpRequest, name: str) -> HttpResponse:
    player, other = visitor_or_new_guest(request), _other_person(request, name)
    form = ReportForm(request.POST or None)
    if form.is_valid():
        with refusals_shown(request):
            rates.spend("report", player.pk)
            evidence = _evidence(request.GET.get("game") or _last_game(player, other), player)
            Report.objects.create(by=player, about=other, text=form.cleaned_data["text"], evidence=evidence)
            messages.info(request, _("Thank you. The host has your report."))
            return redirect("home")
    return render(request, "report.html", {"form": form, "other": other}, status=400 if form.is_bound else 200)


def _last_game(player: Player, other: Player) -> str:
    return player.seats.filter(opponent=other).order_by("pk").values_list("game_id", flat=True).last() or ""


def _evidence(game_id: str, reporter: Player) -> str:
    """A copy, because deleting an account erases its chat."""
    with suppress(Refusal):
        if Table.load(game_id).sides_of(reporter.pk):
            return "\n".join([f"/games/{game_id}", *(f"{ln.seat.player}: {ln.text}" for ln in chat.lines_of(game_id))])
    return ""
