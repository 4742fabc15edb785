from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocks import are_apart
from accounts.guests import visitor
from accounts.models import Player
from accounts.refusal import Refusal
from frontend import words
from frontend.events.lists import placed_cards
from frontend.game.cards import SeatCard
from frontend.game.scores import score_of
from frontend.ladder.views import climbs_shown
from frontend.profile.chart import chart_of
from frontend.rulebook.pages import PAGES
from games.company.queries import score_between
from games.engine.levels import key_of
from games.events.queries import events_of
from games.ladder.opponents import ABOUT
from games.play import history
from games.puzzles.queries import solver_json
from games.ratings import queries
from games.ratings.models import ESTABLISHED_AFTER_GAMES

_EVENTS_SHOWN = 4


@require_safe
@never_cache
def show(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = history.find_player(name)
    except Refusal as refusal:
        return render(request, "profile/no_player.html", {"problem": refusal.message}, status=404)
    viewer = visitor(request)
    filters = history.Filters.model_validate(request.GET.dict())
    events = list(events_of(player).order_by("-created_at")[: _EVENTS_SHOWN + 1])
    context = {
        "events": placed_cards(player, events[:_EVENTS_SHOWN]),
        "has_more_events": len(events) > _EVENTS_SHOWN,
        "player": player,
        "is_own": viewer == player,
        "filters": filters,
        "pages": PAGES.values(),
        "sides": words.SIDES,
        "results": {"win": _("Won"), "draw": _("Drew"), "loss": _("Lost")},
        "ratings": _ratings(player),
        "climbs": climbs_shown(player),
        "solver": solver_json(player),
        "computer": _computer(player),
        "by_side": [row | {"name": words.SIDES[str(row["side"])]} for row in queries.results_by_side(player)],
    }
    if viewer and viewer != player:
        context["score"] = score_between(viewer, player, viewer.pk)
        context["is_followed"] = viewer.follows.filter(followed=player).exists()
        context["is_blocked"] = viewer.blocks.filter(blocked=player).exists()
        context["is_apart"] = are_apart(viewer, player)
    try:
        tables, cursor = history.page_of(player, filters, request.user.pk)
    except Refusal as refusal:
        return render(request, "profile/profile.html", context | {"problem": refusal.message}, status=400)
    if filters.opponent.strip():
        context["rivalry"] = score_of(player, history.find_player(filters.opponent), viewer)
    cards = [SeatCard(table, player, is_own=viewer == player) for table in tables]
    return render(request, "profile/profile.html", context | {"cards": cards, "next": cursor})


def _computer(player: Player) -> dict[str, object] | None:
    key = key_of(player.name)
    return {"key": key, "about": ABOUT[key]} if player.is_computer and key in ABOUT else None


def _ratings(player: Player) -> list[dict[str, object]]:
    return [
        {
            "variant": PAGES[row.variant],
            "text": words.rating_text(row.skill_at(timezone.now())),
            "games": row.games,
            "games_to_go": row.games_to_go(timezone.now()),
            "chart": chart_of(row.chart),
        }
        for row in player.ratings.order_by("-games", "variant")
    ]


@require_safe
@never_cache
def leaders(request: HttpRequest) -> HttpResponse:
    page = PAGES.get(request.GET.get("variant", "hnefatafl"))
    context = {"pages": PAGES.values(), "shown": page} | (_leaderboard(page.key, visitor(request)) if page else {})
    return render(request, "profile/leaderboards.html", context, status=200 if page else 400)


def _leaderboard(variant: str, viewer: Player | None) -> dict[str, object]:
    now, offset = timezone.now(), round(queries.offset_of(variant).points)
    own = viewer.ratings.filter(variant=variant).first() if viewer and not viewer.is_bot else None
    return {
        "leaders": queries.leaderboard(variant),
        "contenders": [(row, row.games_to_go(now)) for row in queries.contenders(variant)],
        "most_games": ESTABLISHED_AFTER_GAMES,
        "own": own and {"games_to_go": own.games_to_go(now), "place": queries.place_of(own)},
        "stronger_side": words.SIDES[PAGES[variant].rules.sides[offset > 0]],
        "offset": abs(offset),
    }
