import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Coalesce, Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names

EVIDENCE_KEPT = timedelta(days=90)
# How long a guest without games is kept after their last request.
BROWSER_GUEST_KEPT = timedelta(days=366)  # Longer than the cookie lasts.
TOKEN_GUEST_KEPT = timedelta(days=30)


def guest_expiry(term: timedelta) -> datetime:
    return timezone.now() + term + timedelta(days=1)  # With the extra day, renewing costs one write a day.


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """Whatever the case, and without stray spaces."""
        return self.filter(name__iexact=name) if names.is_possible_name(name) else self.none()

    def check_name_is_free(self, name: str) -> None:
        """Raises a ValidationError if somebody has the name, or one that looks like it."""
        if self.named(name).exists():
            raise ValidationError(_("That name is taken. Choose another."))
        if self.filter(name_skeleton=names.skeleton_of(name)).exists():
            raise ValidationError(_("That looks too much like another player's name. Choose another."))

    def deleted(self) -> models.QuerySet["Player"]:
        return self.filter(is_active=False, name__regex=r"^Deleted-[0-9]+$")

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, name: str, password: str | None, **fields: Any) -> "Player":
        self.check_name_is_free(name)
        host = self.model(name=name, is_superuser=True, **fields)
        host.set_password(password)
        host.save()
        return host


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who can hold a seat. One who has is never deleted, as their opponents' games must stay whole."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        COMPUTER = "computer"
        PUPIL = "pupil"  # Known only within a class: see games/classes.

    # Only `createsuperuser` asks this validator. Signing up has a stricter one.
    name = models.CharField(_("name"), max_length=30, validators=[names.validate_host_name])
    name_key = models.CharField(  # noqa: DJ001  Null where the name in lower case serves: SQL lowers only A to Z.
        max_length=60, null=True, editable=False, help_text="What the player is found by."
    )
    name_skeleton = models.CharField(max_length=90, db_default="", default="", db_index=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    group = models.CharField(max_length=30, db_default="", default="", editable=False, help_text="A pupil's class.")
    language = models.CharField(max_length=10, db_default="", default="", editable=False, help_text="If chosen.")
    browser_language = models.CharField(max_length=10, db_default="", default="", editable=False)
    email = models.EmailField(blank=True)
    wants_reminders = models.BooleanField(default=True)
    is_active = models.BooleanField(default=True)
    is_bot = models.BooleanField(default=False, db_default=False, help_text="A member whose moves an engine makes.")
    joined_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, db_index=True, editable=False)
    kept_until = models.DateTimeField(null=True, editable=False, help_text="For a guest without games.")
    code_digest = models.CharField(  # noqa: DJ001  Null is unknown, and empty is no code.
        max_length=64, null=True, editable=False, help_text="Of the access code that a guest last gave."
    )
    offered_to = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="offered_guests",
        help_text="The member who signed in on this guest's browser, until they say whether the guest was them.",
    )

    objects = PlayerManager()

    USERNAME_FIELD = "name"

    keeps_tokens = False  # Through the next change of password. It is not stored.
    _password: str | None

    class Meta:
        constraints = [models.UniqueConstraint(Coalesce("name_key", Lower("name")), name="player_name_unique")]
        indexes = [models.Index(fields=["kept_until"], condition=models.Q(kind="guest"), name="guest_kept_until")]

    def __str__(self) -> str:
        """As people are shown it. Addresses and the API use `name`."""
        return gettext("%(name)s (bot)") % {"name": self.name} if self.is_bot else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password revokes the tokens, whichever page or command set it."""
        if kwargs.get("update_fields") is None:
            self._derive_name_columns()
        # Django holds a new password in `_password` until it is saved, and not one that it only hashed again.
        if self._password is None or self._state.adding:
            super().save(*args, **kwargs)
            return
        with transaction.atomic():
            super().save(*args, **kwargs)
            if not self.keeps_tokens:
                self.tokens.all().delete()
            self.note_revocation()
        self.keeps_tokens = False

    def _derive_name_columns(self) -> None:
        self.name = names.normalized(self.name)
        if self.is_pupil:
            # Nobody can find a pupil by name, and so a pupil's name is never taken.
            self.name_key = self.name_key or f"pupil:{secrets.token_hex(12)}"
        else:
            self.name_key = None if self.name.isascii() else names.key_of(self.name)
        self.name_skeleton = names.skeleton_of(self.name) if self.is_member else ""

    @property
    def mail_language(self) -> str:
        """For what reaches the player outside a request."""
        return self.language or self.browser_language or settings.LANGUAGE_CODE

    def renewed(self, term: timedelta = BROWSER_GUEST_KEPT) -> "Player | None":
        """Keeps a guest for at least this long. Returns the player, or None if they were deleted meanwhile."""
        if not self.is_guest or (self.kept_until and self.kept_until >= timezone.now() + term):
            return self
        self.kept_until = guest_expiry(term)
        return self if Player.objects.filter(pk=self.pk).update(kept_until=self.kept_until) else None

    def note_revocation(self) -> None:
        """A session or a token has stopped working, so open sockets must show theirs again."""
        self.revoked_at = timezone.now()
        Player.objects.filter(pk=self.pk).update(revoked_at=self.revoked_at)

    @property
    def is_member(self) -> bool:
        return self.kind == self.Kind.MEMBER

    @property
    def is_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_pupil(self) -> bool:
        return self.kind == self.Kind.PUPIL

    @property
    def is_staff(self) -> bool:
        """The admin is the host's alone."""
        return self.is_superuser


class SameName(models.Lookup):
    """`name__iexact`, by which allauth and the admin find a player too. It uses the index that keeps names unique."""

    lookup_name = "iexact"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        key: Any = Player._meta.get_field("name_key")
        sql, params = compiler.compile(Coalesce(key.get_col(self.lhs.alias), Lower(self.lhs)))
        return f"{sql} = %s", (*params, names.key_of(self.rhs) if names.is_possible_name(self.rhs) else "")


Player._meta.get_field("name").register_lookup(SameName)


class Token(models.Model):
    """A program's key to a player. Only its digest is kept, so a stolen database opens nothing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk} of player {self.player_id}"


class Block(models.Model):
    by = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.by_id} blocks {self.blocked_id}"


class AccessCode(models.Model):
    """One row, on a private site. It keeps the site closed if it is restored or restarted without its code."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The site's access code"


def evidence_expiry() -> datetime:
    return timezone.now() + EVIDENCE_KEPT


class Report(models.Model):
    by = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    about = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    evidence = models.TextField(blank=True, help_text="The game and its chat, as they stood.")
    evidence_until = models.DateTimeField(default=evidence_expiry, null=True, help_text="The evidence is then erased.")
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Report {self.pk}"  # No names: the admin's history keeps this text for ever.


class LegalText(models.Model):
    """What the host says of themself and of privacy, as their country's law may ask."""

    class Kind(models.TextChoices):
        PRIVACY = "privacy", _("Privacy notice")
        IMPRINT = "imprint", _("Imprint")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    language = models.CharField(_("language"), max_length=10, blank=True)  # Empty for every language.
    text = models.TextField(_("text"), max_length=50_000)

    class Meta:
        verbose_name, verbose_name_plural = _("legal text"), _("legal texts")
        constraints = [models.UniqueConstraint(fields=["kind", "language"], name="one_text_a_language")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.language}".strip()
