from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.crypto import get_random_string

from accounts.models import Player

_EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Gives a member a new password, and prints it as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        member = Player.objects.named(name).filter(kind=Player.Kind.MEMBER, is_active=True).first()
        if member is None:
            raise CommandError(f"No member is called {name!r}.")
        password = get_random_string(14, _EASY_TO_READ)
        member.set_password(password)
        member.save(update_fields=["password"])
        self.stdout.write(
            f"{member.name} is signed out of every browser, keeps any tokens, and can sign in with:\n{password}"
        )
