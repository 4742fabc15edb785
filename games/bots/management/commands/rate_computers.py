from argparse import ArgumentParser
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.engine import ladders
from games.engine.arena.arguments import positive
from games.engine.cache import use_cache
from games.engine.levels import name_of
from games.rules import VARIANTS


class Command(BaseCommand):
    help = "Plays each of the computer's opponents against the one below it. Their ratings come from these matches."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--variant", choices=VARIANTS, action="append", metavar="KEY", help="repeatable (default: all)")
        add("--games", type=int, default=200, help="in each match, with those on record (default: %(default)s)")
        add("--seconds", type=positive, default=inf, help="go on to the next match after about this long")
        add("--steps", type=positive, help="only this many matches, from the bottom of each ladder")
        add("--record", type=Path, default=ladders.MATCHES, metavar="FILE", help="(default: the one that sites read)")

    def handle(self, *args: Any, games: int, seconds: float, record: Path, **options: Any) -> None:
        use_cache(settings.DATA_DIR / "engine-cache")
        for variant in options["variant"] or VARIANTS:
            rating = ladders.LOWEST_RATING
            for match in ladders.matches_of(variant, record)[: options["steps"]]:
                ends_at = monotonic() + seconds
                while match.games < games and monotonic() < ends_at:
                    ladders.record(match := match.after_pair(), record)
                rating += match.rating_step
                score = f"{match.points / match.games:.1%} of {match.games}" if match.games else "no"
                against = f"{score} games against {name_of(match.lower)}"
                self.stdout.write(f"{variant}: {name_of(match.upper)} {rating}, {against}")
                self.stdout.flush()
