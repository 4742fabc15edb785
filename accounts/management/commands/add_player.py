from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError

from accounts.models import Player
from accounts.names import normalized, validate_member_name
from accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Creates a member, and prints an API token as the last line."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        name = normalized(name)
        try:
            validate_member_name(name)
            Player.objects.check_name_is_free(name)
            member = Player.objects.create(name=name, password=make_password(None))
        except ValidationError as error:
            raise CommandError(error.message) from error
        except IntegrityError as error:
            raise CommandError(f"The name {name} is taken.") from error
        token = issue_token(member, "add_player")
        self.stdout.write(f"{name} is a member. `hnefatafl reset_password {name}` makes a password. Token:\n{token}")
