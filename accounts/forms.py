"""An account's forms. Those for passwords and addresses ask for more than allauth's do."""

from collections.abc import Mapping
from typing import Any

from allauth.account import forms as stock
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class OwnWords:
    """allauth has no Icelandic, so the site labels its fields."""

    fields: dict[str, forms.Field]
    labels: Mapping[str, Any] = {
        "login": _("Name"),
        "username": _("Name"),
        "email": _("Mail address"),
        "password": _("Password"),
        "oldpassword": _("Your present password"),
        "password1": _("New password"),
        "password2": _("The new password again"),
        "remember": _("Stay signed in"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.labels.keys():
            self.fields[name].label = self.labels[name]
            self.fields[name].widget.attrs.pop("placeholder", None)
        link = reverse("account_reset_password"), _("Have you forgotten it?")
        for name in self.fields.keys() & {"password", "oldpassword"}:
            self.fields[name].help_text = format_html('<a href="{}">{}</a>', *link)

    def add_error(self, field: str | None, error: Any) -> None:
        is_mismatch = field == "password2" and isinstance(error, str | Promise)
        super().add_error(field, _("The two passwords differ.") if is_mismatch else error)  # type: ignore[misc]


class LoginForm(OwnWords, stock.LoginForm):  # type: ignore[misc]
    pass


class SignupForm(OwnWords, stock.SignupForm):  # type: ignore[misc]
    labels = {**OwnWords.labels, "email": _("Mail address (optional)"), "password1": _("Password")}


class NewPasswordForm(OwnWords, stock.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class OwnPasswordField(forms.CharField):
    def __init__(self, member: Player) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=_("Your password"), strip=False, widget=widget)
        self.member = member

    def validate(self, value: str) -> None:
        super().validate(value)
        # Through allauth, which limits guesses.
        if not get_adapter().reauthenticate(self.member, value):
            raise forms.ValidationError(_("That is not your password."))


class DeletionForm(forms.Form):
    def __init__(self, member: Player, *args: Any) -> None:
        super().__init__(*args)
        self.fields["password"] = OwnPasswordField(member)


class AddressForm(OwnWords, stock.AddEmailForm):  # type: ignore[misc]
    """An address can reset the password, so a browser that was left signed in is not enough to change it."""

    def __init__(self, *, needs_password: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if needs_password:
            self.fields["password"] = OwnPasswordField(self.user)


class ChangePasswordForm(OwnWords, stock.ChangePasswordForm):  # type: ignore[misc]
    keep_tokens = forms.BooleanField(label=_("Keep these tokens working"), required=False)

    def save(self) -> None:
        self.user.keeps_tokens = self.cleaned_data["keep_tokens"]
        super().save()


class ResetPasswordForm(OwnWords, stock.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that was never confirmed may be mistyped, and a stranger's."""
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True, user__is_active=True)
        self.users = [address.user for address in confirmed.select_related("user")]
        return email


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60)
