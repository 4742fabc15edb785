"""Importing games, and what came of it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import rates
from accounts.guests import visitor, visitor_or_new_guest
from frontend.cards import ImportedCard
from frontend.forms import ImportForm
from frontend.views.refusals import or_404, refusals_shown, says_when_to_retry
from games.play.table import Table
from games.records import actions, queries
from games.records.models import Import

_A_PAGE = 24
_MOST_PROBLEMS = 200  # On the page. The interface lists them all.


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@says_when_to_retry
def bring(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_shown(request):
            wish = (form.cleaned_data[name] for name in ("text", "variant", "name"))
            job = actions.request_import(visitor_or_new_guest(request), rates.source_of(request), *wish)
            return redirect("imported", job.pk)
    earlier = Import.objects.filter(owner=request.user.pk).defer("text").annotate(games=Count("records"))
    context = {
        "form": form,
        "earlier": Paginator(earlier.order_by("-requested_at"), _A_PAGE).get_page(request.GET.get("page")),
        "megabytes": actions.MOST_BYTES // 10**6,
    }
    return render(request, "import.html", context, status=400 if form.is_bound else 200)


@require_safe
@never_cache
def show(request: HttpRequest, import_id: str) -> HttpResponse:
    job, player = or_404(queries.find_import, import_id), visitor(request)
    page = Paginator(job.records.order_by("pk").values_list("game_id", flat=True), _A_PAGE).get_page(
        request.GET.get("page")
    )
    problems = job.problems.order_by("pk")
    context: dict[str, object] = {
        "job": job,
        "status": job.status(job.total),
        "is_own": player is not None and player.pk == job.owner_id,
        "games": page,
        "cards": list(map(ImportedCard, Table.load_many(page))),
        "left_out": problems.count(),
        "problems": list(problems.values_list("report", flat=True)[:_MOST_PROBLEMS]),
    }
    if context["is_own"] and context["problems"] and job.due_at is None:
        text = "\n".join(text.strip() for text in problems.values_list("text", flat=True))
        context["form"] = ImportForm(initial={"text": text, "variant": job.variant})
    return render(request, "imported.html", context)


@require_safe
@never_cache
def progress(request: HttpRequest, import_id: str) -> HttpResponse:
    job = or_404(queries.find_import, import_id)
    return JsonResponse({"done": job.done, "total": job.total, "has_ended": job.due_at is None})


@require_POST
def delete_import(request: HttpRequest, import_id: str) -> HttpResponse:
    with refusals_shown(request):
        actions.delete_import(queries.find_import(import_id), request.user.pk)
        messages.info(request, _("The import and its games are deleted."))
    return redirect("import")


@require_POST
def delete_game(request: HttpRequest, game_id: str) -> HttpResponse:
    table = or_404(Table.load, game_id)
    record = queries.record_of(table)
    with refusals_shown(request):
        actions.delete_game(table.game, request.user.pk)
        messages.info(request, _("The game is deleted."))
        return redirect("imported", record and record.source_id)
    return redirect("game", game_id)
