"""What the site stores, and the texts that its host has supplied."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.models import EVIDENCE_KEPT, LegalText
from games.classes.limits import LIFE


def _supplied(kind: str) -> LegalText | None:
    """In the visitor's language, or else the one for every language, or else any."""
    texts = {text.language: text for text in LegalText.objects.filter(kind=kind).order_by("pk")}
    return texts.get(get_language() or "") or texts.get("") or next(iter(texts.values()), None)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"supplied": _supplied(LegalText.Kind.PRIVACY), "days": LIFE.days, "report_days": EVIDENCE_KEPT.days}
    return render(request, "account/privacy.html", context)


@require_safe
def imprint(request: HttpRequest) -> HttpResponse:
    return render(request, "account/imprint.html", {"supplied": _supplied(LegalText.Kind.IMPRINT)})
