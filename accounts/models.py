from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import is_possible_name, validate_member_name


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """Whatever the case, and without stray spaces."""
        name = name.strip()
        return self.alias(lowered=Lower("name")).filter(lowered=name.lower()) if is_possible_name(name) else self.none()

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, name: str, password: str | None, **fields: Any) -> "Player":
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

    name = models.CharField(_("name"), max_length=30, unique=True, validators=[validate_member_name])
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    email = models.EmailField(blank=True)
    wants_reminders = models.BooleanField(default=True)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, db_index=True, editable=False)
    kept_until = models.DateTimeField(null=True, editable=False, help_text="For a guest without games.")

    objects = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("name"), name="player_name_unique_in_any_case")]
        indexes = [models.Index(fields=["kept_until"], condition=models.Q(kind="guest"), name="guest_kept_until")]

    def note_revocation(self) -> None:
        """A session or a token has stopped working, so open sockets must show theirs again."""
        self.revoked_at = timezone.now()
        Player.objects.filter(pk=self.pk).update(revoked_at=self.revoked_at)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        if self.pk:
            self.note_revocation()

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
    def is_staff(self) -> bool:
        """The admin is the host's alone."""
        return self.is_superuser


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


class Report(models.Model):
    by = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    about = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    evidence = models.TextField(blank=True, help_text="The game and its chat, as they stood.")
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.by} about {self.about}"
