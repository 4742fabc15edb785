from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.rulebook.pages import PAGES


@require_safe
def variants(request: HttpRequest) -> HttpResponse:
    return render(request, "variants.html", {"pages": PAGES.values()})


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in PAGES:
        raise Http404
    return render(request, "rules.html", {"page": PAGES[key]})


@require_safe
def story(request: HttpRequest) -> HttpResponse:
    return render(request, "story.html", {"gokstad": PAGES["saxon-13"], "tablut": PAGES["tablut"]})
