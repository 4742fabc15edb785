"""A study's name, authors and chapters."""

from itertools import islice

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import rates
from accounts.guests import visitor
from accounts.refusal import Refusal
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import PAGES
from frontend.studies.forms import GamesForm, StudyForm
from games.studies import actions, limits, queries
from games.studies.messages import parse_action

_MOST_WARNINGS = 10
_TEXTS = ("type", "name", "visibility", "player", "chapter", "variant")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def manage(request: HttpRequest, study_id: str) -> HttpResponse:
    """Games are posted here, so that a text which is refused is shown again."""
    study, player = or_404(queries.find_study, study_id, request.user.pk), visitor(request)
    form = GamesForm(request.POST, request.FILES) if request.method == "POST" else GamesForm()
    if player and form.is_valid():
        with refusals_shown(request):
            added = actions.act(study.pk, player, form.chapters(), rates.source_of(request))
            for warning in islice((each for chapter in added for each in chapter.warnings), _MOST_WARNINGS):
                messages.warning(request, warning)
            return redirect(added[0] if added else study)
    is_author = queries.is_author(study, request.user.pk)
    context = {
        "study": study,
        "authors": [author.player for author in study.authors.select_related("player").order_by("pk")],
        "chapters": queries.chapters_of(study).defer("tree"),
        "deleted": study.chapters.exclude(deleted_at=None).defer("tree") if is_author else [],
        "days_kept": limits.DELETED_KEPT.days,
        "longest_name": limits.LONGEST_NAME,
        "is_author": is_author,
        "is_owner": request.user.pk == study.owner_id,
        "form": form,
        "terms": StudyForm(initial={"name": study.name, "visibility": study.visibility}),
        "pages": PAGES.values(),
    }
    return render(request, "studies/manage.html", context, status=400 if form.is_bound else 200)


@require_POST
def change(request: HttpRequest, study_id: str) -> HttpResponse:
    study, page = or_404(queries.find_study, study_id, request.user.pk), reverse("manage-study", args=[study_id])
    if not (player := visitor(request)):
        return redirect_to_login(page)
    sent: dict[str, object] = {name: request.POST[name] for name in _TEXTS if name in request.POST}
    if (index := request.POST.get("index", "")).isascii() and index.isdecimal() and len(index) < 9:
        sent["index"] = int(index)
    if "deleted" in request.POST:
        sent["deleted"] = request.POST["deleted"] == "true"
    with refusals_shown(request):
        try:
            if added := actions.act(study.pk, player, parse_action(sent), rates.source_of(request)):
                return redirect(added[0])
        except Refusal as refusal:
            if refusal.code != "unknown_player":
                raise
            messages.error(request, refusal.message)
    return redirect(page if queries.is_author(study, player.pk) else "studies")


@require_POST
def delete(request: HttpRequest, study_id: str) -> HttpResponse:
    study = or_404(queries.find_study, study_id, request.user.pk)
    if player := visitor(request):
        with refusals_shown(request):
            actions.delete(study, player)
            messages.info(request, _("The study is deleted."))
            return redirect("studies")
    return redirect("manage-study", study_id)
