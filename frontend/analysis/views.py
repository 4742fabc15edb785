"""The analysis board, with or without a game and its review, and pictures of positions."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import rates
from accounts.guests import visitor, visitor_or_new_guest
from accounts.refusal import Refusal
from frontend import words
from frontend.analysis.desk import board_setup
from frontend.game.cards import Card
from frontend.game.forms import SetupGameForm
from frontend.pictures import svg_of
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import PAGES, Page
from frontend.setups import read_setup
from games.play import positions, queries
from games.play.refusals import refusal_for
from games.play.visibility import find_game
from games.records.queries import record_of, tree_of, warnings_about_play
from games.records.trees import NOTES, Flat, built, replayed
from games.review import actions
from games.review.queries import review_of
from games.rules import RulesError


@require_safe
@never_cache
def board(request: HttpRequest) -> HttpResponse:
    with refusals_shown(request):
        setup = read_setup(request.GET)
        page = Page(setup.variant, setup.build_rules())
        return render(request, "analysis/analysis.html", _context(request, page, [{}], request.GET))
    page = PAGES.get(request.GET.get("variant", ""), PAGES["hnefatafl"])
    return render(request, "analysis/analysis.html", _context(request, page, [{}], {}), status=400)


@require_safe
@never_cache
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    table, player = or_404(find_game, game_id, request.user.pk), visitor(request)
    if not table.is_over:
        return redirect("game", game_id)
    record, player_id = record_of(table), player.pk if player else None
    game = {
        "id": table.game.id,
        "ply": table.game.ply,
        "outcome": queries.outcome_of(table.game),
        "ownSides": table.sides_of(player_id),
        "review": review_of(table, player_id),
    }
    recorded = tree_of(list(table.game.moves.all()), record)
    context = _context(request, Page(table.game.variant, table.rules), recorded, request.GET)
    context["setup"]["game"] = game
    context |= {"table": table, "card": Card(table), "record": record}
    return render(request, "analysis/analysis.html", context | {"warnings": record and warnings_about_play(record)})


@require_POST
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    table = or_404(find_game, game_id, request.user.pk)
    with refusals_shown(request):
        actions.request_review(table, visitor_or_new_guest(request), rates.source_of(request), refresh=True)
    place = {name: text for name in ("moves", "at") if (text := request.GET.get(name))}
    return redirect(reverse("game-analysis", args=[game_id], query=place))


@require_safe
def picture(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponse(svg_of(read_setup(request.GET)), content_type="image/svg+xml")
    except (Refusal, RulesError) as error:
        refusal = refusal_for(error) if isinstance(error, RulesError) else error
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=400)


def _context(request: HttpRequest, page: Page, recorded: Flat, query: Mapping[str, Any]) -> dict[str, Any]:
    rules, tree = page.rules, positions.Tree(page.rules)
    with refusals_shown(request), positions.REPLAY_MS.metered(rates.source_of(request)) as pay:
        tree = replayed(rules, recorded, pay)
        tree.add_written(query.get("moves", ""), pay)
    last = len(tree.nodes) if query.get("moves") else min(len(list(built(recorded).line())) - 1, len(tree.nodes))
    setup = {
        **board_setup(request, page),
        "start": positions.start_json(rules) | {name: recorded[0][name] for name in NOTES if name in recorded[0]},
        "nodes": tree.nodes,
        "recorded": len(recorded) - 1,
        "at": tree.find(query.get("at", ""), last),
        "isPlaced": bool(query.get("at") or query.get("moves")),
    }
    return {
        "page": page,
        "pages": PAGES.values(),
        "sides": {side: words.SIDES[side] for side in rules.sides},
        "form": SetupGameForm(initial={"variant": page.key, "level": "master"}),
        "setup": setup,
    }
