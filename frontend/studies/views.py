"""The list of studies, a chapter's board, and the step that makes a chapter of something else."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import rates
from accounts.guests import visitor
from accounts.models import Player
from frontend import words
from frontend.analysis.desk import board_setup
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import Page
from frontend.setups import read_setup
from frontend.studies.forms import VISIBILITIES, StudyForm
from games.records.trees import MARKS
from games.studies import actions, limits, notices, queries
from games.studies.messages import AddChapter, NewStudy, parse_action

_OF_A_SETUP = ("variant", "rules", "position", "turn")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player, form = visitor(request), StudyForm(request.POST or None)
    member = player if player and player.is_member else None
    if form.is_bound and not member:
        return redirect_to_login(request.path)
    if member and form.is_valid():
        with refusals_shown(request):
            return redirect("manage-study", actions.create(member, NewStudy(**form.cleaned_data)).pk)
    context = {
        "form": form,
        "own": [(each, VISIBILITIES[each.visibility]) for each in queries.listed(member)] if member else [],
        "pages": Paginator(queries.listed(None).filter(chapter_count__gt=0), queries.A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "studies/index.html", context, status=400 if form.is_bound else 200)


@require_safe
@never_cache
@ensure_csrf_cookie
def show(request: HttpRequest, study_id: str, chapter_id: str = "") -> HttpResponse:
    study = or_404(queries.find_study, study_id, request.user.pk)
    described = queries.study_json(study)
    if not described["chapters"]:
        return redirect("manage-study", study.pk)
    if chapter_id not in [each["id"] for each in described["chapters"]]:
        presenter = described["presenter"]
        first = next((each for each in described["chapters"] if presenter and each["id"] == presenter["chapter"]), None)
        return redirect("chapter", study.pk, (first or described["chapters"][0])["id"])
    chapter = or_404(queries.find_chapter, study.chapters.all(), chapter_id)
    page, is_author = Page(chapter.variant, chapter.rules), queries.is_author(study, request.user.pk)
    if (viewer := visitor(request)) and is_author:
        notices.forget(study, viewer)
    setup = {
        **board_setup(request, page),
        "study": described,
        "chapter": queries.chapter_json(chapter),
        "viewer": viewer.name if viewer else "",
    }
    context = {
        "study": study,
        "chapter": chapter,
        "page": page,
        "setup": setup,
        "is_author": is_author,
        "sides": {side: words.SIDES[side] for side in page.rules.sides},
        "marks": MARKS,
        "longest_comment": limits.LONGEST_COMMENT,
        "visibility": VISIBILITIES[study.visibility],
    }
    return render(request, "studies/chapter.html", context)


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    """A refusal leads back to the board, with its moves."""
    sent, member = request.POST, visitor(request)
    place = {name: sent[name] for name in (*_OF_A_SETUP, "moves") if sent.get(name)}
    game = sent.get("game", "")
    back = reverse("game-analysis", args=[game], query=place) if game.isalnum() else reverse("analysis", query=place)
    if not (member and member.is_member):
        return redirect_to_login(back)
    with refusals_shown(request):
        source = {name: sent[name] for name in ("game", "puzzle", "moves") if sent.get(name)}
        chapter = parse_action({"type": "add_chapter", **read_setup(sent).model_dump(include={*_OF_A_SETUP}), **source})
        assert isinstance(chapter, AddChapter)
        name, network = _("Puzzles") if chapter.puzzle else None, rates.source_of(request)
        study_id = sent.get("study") or (name and _own_study_named(member, name))
        [kept] = (
            actions.act(study_id, member, chapter, network)
            if study_id
            else actions.keep(member, name, chapter, network)
        )
        at = {"at": sent["path"]} if sent.get("path") else None
        return redirect(reverse("chapter", args=[kept.study_id, kept.pk], query=at))
    return redirect("studies" if sent.get("puzzle") else back)


def _own_study_named(member: Player, name: str) -> str | None:
    with_room = queries.listed(member).filter(owner=member, name=name, chapter_count__lt=limits.MOST_CHAPTERS)
    return with_room.values_list("pk", flat=True).first()
