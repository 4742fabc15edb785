"""A member's own settings. allauth has the pages for signing up and in, passwords and addresses."""

from collections.abc import Callable
from functools import wraps

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.functional import Promise
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import members, personal_data, rates
from accounts.forms import DeletionForm, TokenForm
from accounts.guests import visitor
from accounts.models import EVIDENCE_KEPT, Player
from accounts.refusal import Refusal
from accounts.tokens import reserve_token, reveal_token, revoke_token
from frontend.account.adoption import offers_to
from frontend.account.credentials import ChangeAddress
from frontend.refusals import refusals_shown
from games.correspondence import holidays
from games.correspondence.messages import BeginHoliday, EndHoliday
from games.notices.mail import player_of_stop_key
from games.notices.models import MutedTopic
from games.notices.outbox import Topic

_TOKEN_RECEIPT = "token_receipt"  # In the session, between making a token and showing it.
_TOPICS: dict[Topic, Promise] = {
    "turns": gettext_lazy("Your turn in a correspondence game, and before your time runs out"),
    "challenges": gettext_lazy("A challenge"),
    "results": gettext_lazy("The result of a slow game, a match or an event"),
    "events": gettext_lazy("In events: an invitation, a round that begins, an announcement or a decision"),
}
_NEW_TOKENS = rates.Rate("token", "20/hour")


def for_members(view: Callable[[HttpRequest, Player], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        member = visitor(request)
        if member is None or not member.is_member:
            return redirect_to_login(request.get_full_path())
        response = view(request, member)
        add_never_cache_headers(response)
        return response

    return guarded


@for_members
def show(request: HttpRequest, member: Player) -> HttpResponse:
    chosen = EmailAddress.objects.filter(user=member).order_by("-verified").first()
    context = {"address": chosen, "blocks": member.blocks.select_related("blocked"), "has_mail": settings.MAIL}
    muted = set(member.muted_topics.values_list("topic", flat=True))
    context["topics"] = [(topic, label, topic not in muted) for topic, label in _TOPICS.items()]
    context["holiday"] = holidays.holiday_of(member)
    return render(request, "account/account.html", context)


@for_members
def address(request: HttpRequest, member: Player) -> HttpResponse:
    """allauth's page, kept from guests: an address would let one give themself a password."""
    response: HttpResponse = ChangeAddress.as_view()(request)
    return response


@for_members
def adopt_guest(request: HttpRequest, member: Player) -> HttpResponse:
    """Asks, because on a shared device the guest may have been somebody else."""
    # The form names its guest, so that a second press cannot answer for the next one.
    answered = next((o.guest for o in offers_to(member) if str(o.guest.pk) == request.POST.get("guest")), None)
    if answered and "adopt" in request.POST:
        members.merge_guest(answered, member)
        messages.info(request, _("The games of %(name)s are now yours.") % {"name": answered})
    elif answered:
        members.end_offer(answered)
    if offers := offers_to(member):
        if request.method == "POST":
            return redirect(request.get_full_path())
        return render(request, "account/adopt_guest.html", {"offer": offers[0]})
    onward = request.GET.get("next", "")
    return HttpResponseRedirect(onward if url_has_allowed_host_and_scheme(onward, request.get_host()) else "/")


@for_members
def tokens(request: HttpRequest, member: Player) -> HttpResponse:
    if (revoked := request.POST.get("revoke", "")).isdecimal():
        revoke_token(member, int(revoked[:18]))
        messages.info(request, _("The token is revoked."))
        return redirect("tokens")
    form = TokenForm(request.POST or None)
    if form.is_valid():
        with refusals_shown(request):
            _NEW_TOKENS.spend(member.pk)
            # The next page shows it, so that reloading that page posts nothing.
            request.session[_TOKEN_RECEIPT] = reserve_token(member, form.cleaned_data["label"])
            return redirect("tokens")
    receipt = request.session.pop(_TOKEN_RECEIPT, None) if request.method == "GET" else None
    context = {
        "form": form,
        "tokens": member.tokens.order_by("-pk"),
        "token": receipt and reveal_token(member, receipt),
    }
    return render(request, "account/tokens.html", context)


@require_POST
@for_members
def set_reminders(request: HttpRequest, member: Player) -> HttpResponse:
    Player.objects.filter(pk=member.pk).update(wants_reminders="on" in request.POST)
    return redirect("account")


@require_POST
@for_members
def set_topics(request: HttpRequest, member: Player) -> HttpResponse:
    wanted = [topic for topic in _TOPICS if topic in request.POST.getlist("topics")]
    member.muted_topics.filter(topic__in=wanted).delete()
    muted = [MutedTopic(player=member, topic=topic) for topic in _TOPICS if topic not in wanted]
    MutedTopic.objects.bulk_create(muted, ignore_conflicts=True)
    messages.info(request, _("Your choice of mail is saved."))
    return redirect("account")


@for_members
def holiday(request: HttpRequest, member: Player) -> HttpResponse:
    if request.method == "POST":
        days = request.POST.get("days", "").strip()
        begin = BeginHoliday(type="begin", days=int(days[:9]) if days.isdecimal() else 0)
        with refusals_shown(request):
            holidays.act(member, EndHoliday(type="end") if "end" in request.POST else begin)
        return redirect("holiday")
    context = {"holiday": holidays.holiday_of(member), "left": holidays.days_left(member), "all": holidays.DAYS_A_YEAR}
    return render(request, "account/holiday.html", context)


@csrf_exempt  # The key in the address is the proof, and mail programs post here with one click.
def stop_reminders(request: HttpRequest, key: str) -> HttpResponse:
    if (player := player_of_stop_key(key)) is None:
        raise Http404
    if request.method == "POST":
        player.wants_reminders = False
        player.save(update_fields=["wants_reminders"])
    return render(request, "account/stop_reminders.html", {"player": player})


@for_members
def download(request: HttpRequest, member: Player) -> HttpResponse:
    headers = {"Content-Disposition": str(content_disposition_header(True, f"hnefatafl-{member.name}.json"))}
    return JsonResponse(personal_data.download(member), headers=headers, json_dumps_params={"indent": 1})


@for_members
def delete(request: HttpRequest, member: Player) -> HttpResponse:
    form = DeletionForm(member, request.POST or None)
    if form.is_valid():
        try:
            members.delete_account(member)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            logout(request)
            messages.info(request, _("Your account is deleted."))
            return redirect("home")
    return render(request, "account/delete_account.html", {"form": form, "evidence_days": EVIDENCE_KEPT.days})
