"""The search for games, and a player's insights."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import rates
from accounts.guests import visitor
from frontend import words
from frontend.explorer.charts import mistake_bars, result_bars
from frontend.explorer.endings import ENDINGS
from frontend.game.cards import Card
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import PAGES
from games.explorer import insights, search
from games.explorer.models import Unlisted
from games.play.history import find_player


@dataclass(frozen=True)
class FoundCard(Card):
    played_on: date | None

    @property
    def standing(self) -> str:
        moves = self.table.game.ply
        return f"{super().standing} · " + ngettext("%(moves)d move", "%(moves)d moves", moves) % {"moves": moves}


@require_safe
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    filters = search.Filters.model_validate(request.GET.dict())
    context: dict[str, object] = {
        "filters": filters,
        "pages": PAGES.values(),
        "sides": words.SIDES,
        "results": {"win": _("The player won"), "loss": _("The player lost"), "draw": _("Draw"), **words.WINS},
        "endings": ENDINGS,
        "is_indexing": Unlisted.objects.exists(),
    }
    with refusals_shown(request):
        listing_ids, cursor = search.page_of(filters, visitor(request), rates.source_of(request))
        cards = [FoundCard(*found) for found in search.tables_of(listing_ids)]
        return render(request, "explorer/search.html", context | {"cards": cards, "next": cursor})
    return render(request, "explorer/search.html", context | {"is_refused": True}, status=400)


@require_safe
@never_cache
def show_insights(request: HttpRequest, name: str) -> HttpResponse:
    player = or_404(find_player, name)
    with refusals_shown(request):
        found = insights.insights_of(player, request.GET.get("variant", ""), request.user.pk, rates.source_of(request))
        variant = found["variant"]

        def games(**filters: str) -> str:
            return reverse("search", query={"player": player.name, "variant": variant, **filters})

        sides = [(str(words.SIDES[each["key"]]), games(side=each["key"]), each) for each in found["by_side"]]
        endings = [(str(ENDINGS[each["key"]]), games(ending=each["key"]), each) for each in found["by_ending"]]
        openings = [
            (
                f"{each['key']} · {words.SIDES[each['side']]}",
                reverse("analysis", query={"variant": variant, "moves": each["key"]}),
                each,
            )
            for each in found["by_opening"]
        ]
        context = {
            "player": player,
            "found": found,
            "shown": PAGES[variant],
            "pages": [PAGES[key] for key in found["variants"]],
            "by_side": result_bars(sides),
            "by_opening": result_bars(openings),
            "by_ending": result_bars(endings),
            "mistakes": mistake_bars(found["mistakes"]),
        }
        return render(request, "explorer/insights.html", context)
    return render(request, "explorer/insights.html", {"player": player}, status=400)
