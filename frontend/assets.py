"""Addresses that hold the frontend's version, and that a browser may therefore keep for good."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import activate, get_language

STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import (?:[^"]+ from )?"(\.[^"]+)";', re.MULTILINE)

View = Callable[..., HttpResponseBase]


def versioned_url(name: str, *args: object) -> str:
    """For a view that is `cached_for_good`."""
    return reverse(name, args=args, query={"v": _version()})


def cached_for_good(view: View) -> View:
    """For a view whose answer depends only on its path, the language and the code."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        # A browser fetches some of these with no cookie, so the address names the language.
        if (language := request.GET.get("v", "").partition("-")[2]) in dict(settings.LANGUAGES):
            activate(language)
        response = view(request, **kwargs)
        is_current = request.GET.get("v") == _version() and response.status_code == 200 and not settings.DEBUG
        response["Cache-Control"] = settings.CACHED_FOR_GOOD if is_current else "no-cache"
        return response

    return marked


def _version() -> str:
    return f"{settings.FRONTEND_VERSION}-{get_language()}"


@cache
def modules_of(name: str) -> tuple[str, ...]:
    """A script under static/, and all that it imports, however indirectly."""
    found = [name]
    for module in found:
        imported = _IMPORT.findall((STATIC / module).read_text(encoding="utf-8"))
        paths = (posixpath.normpath(posixpath.join(posixpath.dirname(module), each)) for each in imported)
        found += [path for path in dict.fromkeys(paths) if path not in found]
    return tuple(found)
