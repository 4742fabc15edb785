"""The home page, and starting a game from it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import rates
from accounts.guests import visitor, visitor_or_new_guest
from accounts.models import Player
from frontend import words
from frontend.game.cards import ChallengeCard, SeatCard
from frontend.game.clocks import CLOCKS
from frontend.game.forms import QUICK_SEEK, NewGameForm
from frontend.puzzle_cards import PuzzleCard
from frontend.refusals import refusals_shown
from frontend.rulebook.pages import PAGES, Page
from games.classes.queries import taught_by
from games.company.queries import followed_online
from games.engine.levels import name_of
from games.ladder.queries import Pair, latest_climb, latest_game, next_step, pair_in, step_after
from games.play import actions, queries
from games.puzzles import queries as puzzles

_MOST_UNFINISHED = 100
_FIRST_VARIANT = "hnefatafl"


@dataclass(frozen=True)
class QuickGame:
    """What the first button starts."""

    page: Page
    pair: Pair
    is_rated: bool = False
    is_first: bool = False

    @property
    def opponent(self) -> str:
        return name_of(self.pair.opponent)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    return _render(request, NewGameForm(initial=request.session.get("last_terms")))


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if form.is_valid():
        with refusals_shown(request):
            table = actions.create_game(visitor_or_new_guest(request), form.wish(), rates.source_of(request))
            if "clock" in request.POST:  # Only the home page's form asks for every term.
                request.session["last_terms"] = request.session.get("last_terms", {}) | form.terms_shown()
            return redirect(
                reverse("game", args=[table.game.id], query={"coach": 1} if form.cleaned_data["coach"] else None)
            )
    return _render(request, form, status=400)


def _render(request: HttpRequest, form: NewGameForm, status: int = 200) -> HttpResponse:
    player = visitor(request)
    if player and player.is_pupil:
        return redirect("own-class")
    context: dict[str, object] = {
        "form": form,
        "against": form["opponent"].value() or "computer",
        "quick": _quick_game(player),
        "quick_seek": {
            "variants": ", ".join(PAGES[key].name for key in QUICK_SEEK["variants"]),
            "minutes": sorted(CLOCKS[key].initial_s // 60 for key in QUICK_SEEK["clocks"]),
        },
        **_alone(player),
    }
    if player:
        context["awaiting"] = len(queries.games_awaiting(player))
        context["classes"] = list(taught_by(player)) if player.is_member else []
        context["followed"] = followed_online(player)
        context["unfinished"] = [ChallengeCard(t) for t in queries.challenges_to(player)] + [
            SeatCard(t, player) for t in queries.unfinished_games(player, _MOST_UNFINISHED)
        ]
    return render(request, "game/home.html", context, status=status)


def _quick_game(player: Player | None) -> QuickGame:
    """A newcomer meets the weakest opponent. After that, it is the step that their last such game led to."""
    table = latest_game(player) if player else None
    if table and (pair := step_after(table) or pair_in(table)) and pair.opponent in PAGES[table.game.variant].ladder:
        return QuickGame(PAGES[table.game.variant], pair, is_rated=table.game.rated)
    first = next_step(_FIRST_VARIANT, {})
    assert first is not None
    return QuickGame(PAGES[_FIRST_VARIANT], first, is_first=True)


def _alone(player: Player | None) -> dict[str, object]:
    """What there is to do with nobody else online."""
    climb, daily = latest_climb(player), puzzles.daily_puzzle()
    variant = climb.variant if climb else _FIRST_VARIANT
    step = next_step(variant, climb.beaten if climb else {})
    return {
        "daily": PuzzleCard(daily, player),
        "ladder": {"page": PAGES[variant], "step": step and step.as_json(), "side": step and words.SIDES[step.side]},
    }
