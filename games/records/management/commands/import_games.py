import asyncio
import sys
from argparse import ArgumentParser
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import Player
from accounts.refusal import Refusal
from games.jobs.progress import progress_bar
from games.play import history
from games.records import actions, background, queries
from games.records.signals import file_imported
from games.rules import RulesError


class Command(BaseCommand):
    help = "Imports the games in some files, and prints their ids. It fails if any game was left out."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
        parser.add_argument("--player", required=True, help="who brings them, and may delete them")
        parser.add_argument("--variant", help="for the games that name none")
        parser.add_argument("--archive", action="store_true", help="list them in everybody's explorer and search")

    def handle(self, *args: Any, files: list[str], player: str, variant: str | None, **options: Any) -> None:
        try:
            owner = history.find_player(player)
            left_out = sum(self._import(owner, name, variant, options["archive"]) for name in files)
        except (Refusal, RulesError, OSError) as error:
            raise CommandError(str(error)) from error
        if left_out:
            raise CommandError(f"{left_out} left out.")

    def _import(self, owner: Player, name: str, variant: str | None, is_archive: bool) -> int:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        # If this command is stopped, a server finishes the import after the delay.
        try:
            job = actions.create_import(
                owner, data, variant, Path(name).name, timedelta(minutes=15), is_archive=is_archive
            )
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal.message}") from refusal
        with progress_bar(name, job.total) as count:
            asyncio.run(background.finish(job, count=count))
        file_imported.send(Command)
        found = queries.import_json(queries.find_import(job.pk))
        for game_id in found["games"]:
            self.stdout.write(game_id)
        for problem in found["problems"]:
            move = f" {problem['move']!r}:" if problem["move"] else ""
            self.stderr.write(f"{name}, line {problem['line']}:{move} {problem['message']}")
        for warning in found["warnings"]:
            self.stderr.write(f"{name}, line {warning['line']}: warning: {warning['message']}", self.style.WARNING)
        self.stderr.write(f"{name}: {len(found['games'])} of {job.total} imported, at /imports/{job.pk}", str)
        return len(found["problems"])
