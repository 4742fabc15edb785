from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import visitor, visitor_or_new_guest
from accounts.refusal import Refusal
from frontend import words
from frontend.cards import terms_of
from frontend.forms import NewGameForm
from frontend.links import shareable_link
from frontend.rulebook.pages import PAGES
from frontend.views.home import render_home
from games.play import actions, presence, queries
from games.play.messages import PlainAction
from games.play.models import Status
from games.play.table import Table


@contextmanager
def _refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.status == 404:
            raise Http404 from refusal
        messages.error(request, refusal.message)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if form.is_valid():
        with _refusals_shown(request):
            table = actions.create_game(visitor_or_new_guest(request), form.wish())
            request.session["last_terms"] = form.cleaned_data
            return redirect("game", table.game.id)
    return render_home(request, form, status=400)


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    with _refusals_shown(request):
        actions.join_game(game_id, visitor_or_new_guest(request))
    return redirect("game", game_id)


@require_POST
def cancel(request: HttpRequest, game_id: str) -> HttpResponse:
    with _refusals_shown(request):
        actions.act(game_id, request.user.pk, PlainAction(type="abort"))
        messages.info(request, _("The invitation is cancelled."))
        return redirect("home")
    return redirect("game", game_id)


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        table = Table.load(game_id)
    except Refusal as refusal:
        raise Http404 from refusal
    player = visitor(request)
    own_sides = table.sides_of(player.pk if player else None)
    presence.renew(table, player.pk if player else None)
    page = PAGES[table.game.variant]
    context = {"table": table, "page": page, "terms": terms_of(table), "own_sides": own_sides}
    goals = page.goals(table.rules)
    setup = {"game": queries.whole_game(table), "ownSides": own_sides, "goals": goals}
    if table.game.status != Status.WAITING:
        return render(request, "game.html", context | {"setup": setup})

    empty_side = next(side for side in table.seats if table.player(side) is None)
    side = own_sides[0] if own_sides else empty_side
    invitation = {
        "setup": setup,
        "inviter": table.player(table.other(empty_side)),
        "side_name": words.SIDES[side],
        "goal": goals[side],
        "link": shareable_link(request, reverse("game", args=[game_id])),
    }
    return render(request, "invitation.html", context | invitation)
