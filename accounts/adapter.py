"""Fits allauth to a site where most people are guests first."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import SignupForm
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _

from accounts import names, rates
from accounts.mail import MailNotSent, log_failure, mail_link
from accounts.models import Player
from accounts.refusal import Refusal
from accounts.signals import guest_signed_up

_SIGNED_IN_AT = "signed_in_at"
_JUST_NOW_S = 5 * 60
_CONFIRMATION_MAILS = rates.Rate("confirmation_mail", "20/hour")  # For each mail address, which may be a stranger's.


def has_just_signed_in(request: HttpRequest) -> bool:
    return bool(timezone.now().timestamp() - request.session.get(_SIGNED_IN_AT, 0) < _JUST_NOW_S)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    # allauth has no Icelandic, so the site words what it shows.
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": gettext_lazy("That is your address already."),
        "enter_current_password": gettext_lazy("That is not your password."),
        "invalid_password_reset": gettext_lazy("This link no longer works."),
        "same_as_current": gettext_lazy("That is your address already."),
        "too_many_login_attempts": gettext_lazy("That is too many wrong passwords. Wait five minutes, and try again."),
        "username_password_mismatch": gettext_lazy("The name or the password is wrong."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(names.normalized(username), shallow=True)
        if not shallow:
            Player.objects.check_name_is_free(name)
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Player | None:
        """Guesses are counted by name, so all spellings of a name must be one."""
        if "username" in credentials:
            stored = Player.objects.named(credentials["username"]).values_list("name", flat=True).first()
            credentials["username"] = stored or names.key_of(credentials["username"])
        player: Player | None = super().authenticate(request, **credentials)
        return player

    def new_user(self, request: HttpRequest) -> Player:
        # A guest keeps their row, so their games and open sockets carry on.
        guests = Player.objects.filter(pk=request.user.pk or 0, kind=Player.Kind.GUEST)
        return guests.first() or Player()

    def save_user(self, request: HttpRequest, user: Player, form: SignupForm, commit: bool = True) -> Player:
        was_guest, user.kind, user.offered_to = user.is_guest, Player.Kind.MEMBER, None
        user.browser_language = get_language() or ""
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            messages.error(request, _("Somebody has just taken that name. Choose another."))
            raise ImmediateHttpResponse(redirect("account_signup")) from None
        if was_guest:
            guest_signed_up.send(Player, player=user)
        return user

    def login(self, request: HttpRequest, user: Player) -> None:
        # Stored, as signing in empties the guest's session, and the member may not answer before they sign out.
        guest = Player.objects.filter(pk=request.user.pk or 0, kind=Player.Kind.GUEST)
        guest.update(offered_to=user)
        super().login(request, user)
        request.session[_SIGNED_IN_AT] = timezone.now().timestamp()

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # allauth parses it unguarded, and anyone can write a `next` that is no address.
            return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return mail_link(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return mail_link(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Says what happened. allauth's own message, which says "sent" regardless, is an empty template here."""
        values = {"email": emailconfirmation.email_address.email}
        try:
            _CONFIRMATION_MAILS.spend(values["email"])
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except Refusal as refusal:
            messages.error(request, _("No mail was sent to %(email)s. %(why)s") % {**values, "why": refusal.message})
        except MailNotSent:
            message = _("The mail to %(email)s could not be sent. Check the address, or ask for it again later.")
            messages.error(request, message % values)
        else:
            messages.info(
                request, _("A mail is on its way to %(email)s. Open its link to confirm the address.") % values
            )

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            with override(getattr(context.get("user"), "language", "") or get_language()):
                super().send_mail(template_prefix, email, context | {"site_link": mail_link("/")})
        except (OSError, ValueError) as error:  # The second is for an address that mail cannot carry.
            log_failure(f"a mail for {context.get('user')}", error)
            raise MailNotSent from error
