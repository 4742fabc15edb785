"""What every page with an analysis board tells its script."""

from django.http import HttpRequest

from frontend.links import shareable_link
from frontend.rulebook.pages import Page
from games.engine.advice import is_fitted


def board_setup(request: HttpRequest, page: Page) -> dict[str, object]:
    return {
        "query": page.query,
        "rules": page.rules.dump_switches(),
        "sides": page.rules.sides,
        "isFitted": is_fitted(page.rules),
        "address": shareable_link(request, request.path).url,
        "game": None,
    }
