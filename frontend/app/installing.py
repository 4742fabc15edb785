"""The manifest and the icons, with which a browser installs the site as an app."""

from functools import cache
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.assets import cached_for_good, versioned_url
from frontend.pictures import png_of


class Icon(NamedTuple):
    pixels: int
    purpose: str  # The manifest's word for it.


ICONS = {
    "small": Icon(192, "any"),
    "large": Icon(512, "any"),
    "maskable": Icon(512, "maskable"),
    "apple": Icon(180, "maskable"),
    "badge": Icon(96, "monochrome"),
}


@require_safe
@cached_for_good
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": versioned_url("icon", name), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, (size, purpose) in ICONS.items()
    ]
    shortcuts = {"next-game": _("Next game"), "daily-puzzle": _("Today’s puzzle"), "lobby": _("Lobby")}
    fields = {
        "id": "/",
        "name": "Hnefatafl",
        "short_name": "Hnefatafl",
        "description": _("Play the Viking board game with a friend or against the computer."),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f2eadb",
        "theme_color": "#4b2810",
        "categories": ["games"],
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cached_for_good
def icon(request: HttpRequest, key: str) -> HttpResponse:
    if key not in ICONS:
        raise Http404
    return HttpResponse(_drawn(ICONS[key]), content_type="image/png")


@cache
def _drawn(icon: Icon) -> bytes:
    return png_of(render_to_string("app/icon.svg", {"icon": icon}))
