"""Fits allauth to a site where most people are guests first."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import SignupForm
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts.mail import mail_link
from accounts.models import Player
from accounts.signals import guest_signed_up

logger = logging.getLogger(__name__)

FORMER_GUEST = "former_guest"  # In the session, until the member says whether that guest was them.


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest) -> Player:
        # A guest keeps their row, so their games and open sockets carry on.
        guests = Player.objects.filter(pk=request.user.pk or 0, kind=Player.Kind.GUEST)
        return guests.first() or Player()

    def save_user(self, request: HttpRequest, user: Player, form: SignupForm, commit: bool = True) -> Player:
        was_guest, user.kind = user.is_guest, Player.Kind.MEMBER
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
        before = request.user
        guest_id = before.pk if isinstance(before, Player) and before.is_guest and before.pk != user.pk else None
        super().login(request, user)  # This empties the guest's session.
        if guest_id:
            request.session[FORMER_GUEST] = guest_id

    def post_login(self, request: HttpRequest, user: Player, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if FORMER_GUEST in request.session:
            return redirect(f"{reverse('adopt-guest')}?{urlencode({'next': response['Location']})}")
        return response

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # allauth parses it unguarded, and anyone can write a `next` that is no address.
            return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return mail_link(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return mail_link(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context | {"site_link": mail_link("/")})
        except OSError as error:
            logger.warning("Cannot send mail. Check EMAIL_URL. %s", error)
            messages.error(self.request, _("The mail could not be sent. Ask for it again later."))
