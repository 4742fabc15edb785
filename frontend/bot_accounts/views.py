"""The list of bots, and their ladder."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend import words
from frontend.links import shareable_link
from frontend.rulebook.pages import PAGES
from games.bot_accounts import queries
from games.bot_accounts.terms import BotTerms
from games.play.durations import span
from games.ratings.queries import bot_ladder

_VARIANTS_NAMED = 5


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    page = PAGES.get(request.GET.get("variant", ""), PAGES["copenhagen"])
    context = {
        "bots": [
            (profile, is_online, _terms_text(BotTerms.model_validate(profile.terms)))
            for profile, is_online in queries.listed()
        ],
        "shown": page,
        "pages": [each for each in PAGES.values() if each.is_tafl],
        "ladder": [(row, words.rating_text(row.skill_at(timezone.now()))) for row in bot_ladder(page.key)],
        "address": shareable_link(request, "/").url.partition("?")[0].rstrip("/"),
    }
    return render(request, "bot_accounts/index.html", context)


def _terms_text(terms: BotTerms) -> str:
    names, count = [PAGES[key].name for key in terms.variants], len(terms.variants)
    said = [
        ", ".join(names) if count <= _VARIANTS_NAMED else ngettext("%d variant", "%d variants", count) % count,
        {True: _("Rated only"), False: _("Unrated only"), None: ""}[terms.rated],
        _("House rules too") if terms.house_rules else "",
        _("At least %(time)s for 40 moves") % {"time": span(terms.shortest_s)} if terms.shortest_s else "",
        _("At most %(time)s for 40 moves") % {"time": span(terms.longest_s)} if terms.longest_s else "",
        "" if terms.slow else _("Real time only"),
    ]
    return " · ".join(filter(None, said))
