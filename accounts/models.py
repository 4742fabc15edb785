from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who can hold a seat."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        COMPUTER = "computer"

    name = models.CharField(_("name"), max_length=30, unique=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = BaseUserManager["Player"]()

    USERNAME_FIELD = "name"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("name"), name="player_name_unique_in_any_case")]

    @property
    def is_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST


class Token(models.Model):
    """A program's key to a player. Only its digest is kept, so a stolen database opens nothing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk} of player {self.player_id}"
