"""The service worker, and the pages that it keeps for when there is no network."""

import json

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.assets import STATIC, modules_of, versioned_url
from frontend.rulebook.pages import PAGES

_STYLES = ("colours", "base", "header", "board", "boards", "notices", "pages", "people", "house-rules", "print")
_OTHER_FILES = ("js/appearance.js", "js/double-taps.js", "js/menu.js", "art/grain.svg", "art/icon.svg")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the version, which is how a browser learns of an upgrade."""
    names = [*(f"css/{name}.css" for name in _STYLES), *_OTHER_FILES, *modules_of("js/site.js")]
    files = [*map(static, dict.fromkeys([*names, *modules_of("js/app/offline.js")])), versioned_url("js-words")]
    site = {
        "version": settings.FRONTEND_VERSION,
        "language": get_language(),
        "files": files,
        "offline": reverse("offline"),
        "icon": versioned_url("icon", "small"),
        "badge": versioned_url("icon", "badge"),
    }
    scripts = (path.read_text(encoding="utf-8") for path in sorted((STATIC / "service-worker").glob("*.js")))
    return HttpResponse("\n".join([f"const SITE = {json.dumps(site)};", *scripts]), content_type="text/javascript")


def _for_nobody(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """These pages stay on the device after a player has signed out, so they hold no name, message or form."""
    return render(request, template, context | {"is_offline": True, "user": AnonymousUser(), "messages": ()})


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return _for_nobody(request, "app/offline.html", pages=PAGES.values())


@require_safe
def variants(request: HttpRequest) -> HttpResponse:
    return _for_nobody(request, "rulebook/variants.html", pages=PAGES.values())


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in PAGES:
        raise Http404
    return _for_nobody(request, "rulebook/rules.html", page=PAGES[key])
