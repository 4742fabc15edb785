from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import rates
from accounts.guests import visitor, visitor_or_new_guest
from accounts.models import Player
from frontend import words
from frontend.events.lists import EventCard
from frontend.game.cards import Card
from frontend.game.forms import QUICK_SEEK
from frontend.lobby.forms import ChallengeForm, SeekForm
from frontend.refusals import refusals_shown
from frontend.rulebook.pages import PAGES
from games.events.queries import to_enter
from games.lobby import actions, queries, visits
from games.lobby.models import Seek
from games.play.actions import create_game
from games.play.table import Table
from games.ratings.glicko import Skill
from games.ratings.queries import skills_of

_EVENTS_SHOWN = 3


@dataclass(frozen=True)
class SeekRow:
    seek: Seek
    skill: Skill | None

    @property
    def rating(self) -> str:
        return words.rating_text(self.skill) if self.skill else ""

    @property
    def variants(self) -> str:
        return ", ".join(PAGES[key].name for key in self.seek.variants)

    @property
    def clocks(self) -> str:
        names = map(words.clock_name, self.seek.controls)
        rated = {True: _("Rated"), False: _("Unrated"), None: _("Rated or not")}[self.seek.rated]
        return " · ".join([", ".join(names), rated, *([_("Bots too")] if self.seek.bots else [])])


def _board(player: Player | None) -> dict[str, object]:
    overview = queries.overview()
    seeks = overview.seeks_for(player)
    skills = skills_of({seek.player_id for seek in seeks})
    rows = [SeekRow(seek, skills.get((seek.player_id, seek.variants[0]))) for seek in seeks]
    return {
        "own_seeks": [SeekRow(seek, None) for seek in queries.seeks_of([player.pk])] if player else [],
        "seeks": [row for row in rows if row.seek.player != player],
        "online": overview.online,
        "games": [Card(table) for table in Table.load_many(overview.game_versions)],
    }


def _render(request: HttpRequest, form: SeekForm, status: int = 200) -> HttpResponse:
    if player := visitor(request):
        visits.keep_present([player.pk])
    context = {"form": form, "pages": PAGES.values(), "events": list(map(EventCard, to_enter(_EVENTS_SHOWN)))}
    return render(request, "lobby/lobby.html", context | _board(player), status=status)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    return _render(request, SeekForm(initial=request.session.get("last_seek", QUICK_SEEK)))


@require_safe
@never_cache
def board(request: HttpRequest) -> HttpResponse:
    """The parts of the lobby that change, for its script to fetch."""
    return render(request, "lobby/lobby_board.html", _board(visitor(request)))


def _seek(request: HttpRequest, form: SeekForm) -> HttpResponse:
    if not form.is_valid():
        return _render(request, form, status=400)
    with refusals_shown(request):
        player = visitor_or_new_guest(request)
        for wish in form.seeks():
            actions.seek(player, wish)
    return redirect("lobby")


@require_POST
def seek(request: HttpRequest) -> HttpResponse:
    form = SeekForm(request.POST)
    if form.is_valid():
        request.session["last_seek"] = form.cleaned_data
    return _seek(request, form)


@require_POST
def quick_seek(request: HttpRequest) -> HttpResponse:
    """From the home page, where a variant or clock other than the default narrows the seek, as the page says."""
    variant, clock = request.POST.get("variant"), request.POST.get("clock")
    variants = QUICK_SEEK["variants"] if variant in (None, QUICK_SEEK["variants"][0]) else [variant]
    clocks, rated = [clock] if clock else QUICK_SEEK["clocks"], "yes" if request.POST.get("rated") else "no"
    return _seek(request, SeekForm(request.POST.dict() | {"variants": variants, "clocks": clocks, "rated": rated}))


@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    """Accepts another's seek, or cancels one's own."""
    try:
        seek_id = int(request.POST.get("accept") or request.POST.get("cancel", ""))
    except ValueError:
        return HttpResponseBadRequest(_("That names no seek."))
    with refusals_shown(request):
        player = visitor_or_new_guest(request)
        if "accept" not in request.POST:
            actions.cancel(player, seek_id)
        elif game_id := actions.accept(player, seek_id):
            return redirect("game", game_id)
    return redirect("lobby")


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest) -> HttpResponse:
    form = ChallengeForm(request.POST or None, initial={"name": request.GET.get("name", ""), "clock": "10+5"})
    if form.is_valid():
        with refusals_shown(request):
            table = create_game(visitor_or_new_guest(request), form.wish(), rates.source_of(request))
            return redirect("game", table.game.id)
    return render(request, "lobby/challenge.html", {"form": form}, status=400 if form.is_bound else 200)
