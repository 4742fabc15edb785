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
from frontend.game.cards import Card
from frontend.game.forms import SetupGameForm
from frontend.links import shareable_link
from frontend.pictures import svg_of
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import PAGES, Page
from frontend.setups import read_setup
from games.engine.advice import is_fitted
from games.play import positions, queries
from games.play.positions import Tree
from games.play.refusals import refusal_for
from games.play.visibility import find_game
from games.records.queries import record_of, warnings_about_play
from games.review import actions
from games.review.queries import review_of
from games.rules import RulesError


@require_safe
@never_cache
def board(request: HttpRequest) -> HttpResponse:
    with refusals_shown(request):
        setup = read_setup(request.GET)
        page = Page(setup.variant, setup.build_rules())
        return render(request, "analysis/analysis.html", _context(request, page, [], request.GET))
    page = PAGES.get(request.GET.get("variant", ""), PAGES["hnefatafl"])
    return render(request, "analysis/analysis.html", _context(request, page, [], {}), status=400)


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
        "comments": record.comments if record else {},
        "review": review_of(table, player_id),
    }
    moves = list(table.game.moves.values_list("text", flat=True))
    context = _context(request, Page(table.game.variant, table.rules), moves, request.GET)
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


def _context(request: HttpRequest, page: Page, played: list[str], query: Mapping[str, Any]) -> dict[str, Any]:
    rules, tree = page.rules, Tree(page.rules)
    with refusals_shown(request), positions.REPLAY_MS.metered(rates.source_of(request)) as pay:
        tree.add_game(played, pay)
        tree.add_written(query.get("moves", ""), pay)
    setup = {
        "query": page.query,
        "rules": rules.dump_switches(),
        "sides": rules.sides,
        "start": positions.start_json(rules),
        "nodes": tree.nodes,
        "at": tree.find(query.get("at", ""), len(tree.nodes)),
        "isPlaced": bool(query.get("at") or query.get("moves")),
        "isFitted": is_fitted(rules),
        "address": shareable_link(request, request.path).url,
        "game": None,
    }
    return {
        "page": page,
        "pages": PAGES.values(),
        "sides": {side: words.SIDES[side] for side in rules.sides},
        "form": SetupGameForm(initial={"variant": page.key, "level": "master"}),
        "setup": setup,
    }
