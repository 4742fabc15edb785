"""A pupil's pages: joining, and their home."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import rates
from accounts.guests import play_as, visitor
from accounts.models import Player
from accounts.refusal import Refusal
from frontend.classes.forms import JoinForm
from frontend.game.cards import SeatCard
from frontend.game.forms import NewGameForm
from frontend.refusals import or_404
from games.classes import places, queries, tasks, writing
from games.play.table import Table

_GAMES_SHOWN = 12


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Not `code` in the address, which is a private site's access code."""
    form, status = JoinForm(request.POST or None, initial={"code": request.GET.get("class", "")[:40]}), 400
    if form.is_valid():
        if places.is_in_already(visitor(request), **form.cleaned_data):
            return redirect("own-class")
        try:
            pupil = places.join(form.cleaned_data["code"], form.cleaned_data["name"], rates.source_of(request))
        except Refusal as refusal:
            form.add_error("name" if refusal.code == "bad_name" else "code", refusal.message)
            status = 429 if refusal.status == 429 else 400
        else:
            _sign_out(request, but=pupil)
            play_as(request, pupil)
            return redirect("own-class")
    context = {"form": form, "is_returning": "back" in request.GET, "is_gone": "gone" in request.GET}
    return render(request, "classes/join.html", context, status=status if form.is_bound else 200)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    pupil = visitor(request)
    if not (pupil and pupil.is_pupil):
        return redirect("join-class")
    school_class = or_404(queries.class_of, pupil)
    queries.note_seen([pupil.pk])
    game_ids = pupil.seats.order_by("-pk").values_list("game_id", flat=True)[:_GAMES_SHOWN]
    cards = [SeatCard(table, pupil) for table in Table.load_many(dict.fromkeys(game_ids))]
    context = {
        "class": school_class,
        "news": writing.news_of(school_class, pupil.pk),
        "task": tasks.task_json(school_class),
        "tournament": writing.tournament_json(school_class),
        "unfinished": [card for card in cards if not card.table.is_over],
        "finished": [card for card in cards if card.table.has_result],
        "form": NewGameForm(initial={"variant": school_class.variant}),
    }
    return render(request, "classes/own_class.html", context)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """For a tablet that is handed on. The place stays, and the teacher can hand it back."""
    if (pupil := visitor(request)) and pupil.is_pupil:
        _sign_out(request)
    return redirect("join-class")


def _sign_out(request: HttpRequest, but: Player | None = None) -> None:
    """`but` is the pupil who takes the device over, and may be the same one."""
    if isinstance(request.user, Player) and request.user != but:
        places.note_leaving(request.user)
    logout(request)
