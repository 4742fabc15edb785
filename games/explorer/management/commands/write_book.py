import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.engine.cache import use_cache
from games.explorer import book


class Command(BaseCommand):
    help = "Has the engine analyse the openings of the main variants, for the explorer."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--variant", choices=book.VARIANTS, action="append", metavar="KEY", help="repeatable (default: all)")
        add("--effort", type=float, default=0.04, help="a share of Master's nodes (default: %(default)s)")
        add("--book", type=Path, default=book.BOOK, metavar="FILE", help="(default: the one that sites read)")

    def handle(self, *args: Any, **options: Any) -> None:
        use_cache(settings.DATA_DIR / "engine-cache")
        path = options["book"]
        books = json.loads(path.read_text()) if path.exists() else {}
        for variant in options["variant"] or book.VARIANTS:
            books[variant] = dict(book.analyse(variant, options["effort"]))
            # A position to a line, so that a change can be read.
            path.write_text(json.dumps(books).replace("}, ", "},\n") + "\n")
            self.stdout.write(f"{variant}: {len(books[variant])} positions")
