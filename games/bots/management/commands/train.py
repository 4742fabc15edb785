import shlex
import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from games.engine import arena
from games.engine.arena.arguments import positive
from games.engine.arena.terms import tafl_rules
from games.engine.cache import use_cache

if TYPE_CHECKING:
    from games.engine.training.run import TrainingRun

_TEST_NODES, _OPENING_MOVES = 10_000, 4
_GENERAL_TEST = "tawlbwrdd"  # It has no specialist.


class Command(BaseCommand):
    help = "Trains a network from self-play, and tests one for tafl against the engine. Run it again to resume."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("variant", help="a tafl variant, `all` for the general network, morris, or tabula")
        add("folder", type=Path, help="for its games and networks")
        add("--start-from", type=Path, metavar="FILE", help="a network to go on from")
        for name, default, meaning in (
            ("generations", 20, "until the folder holds so many"),
            ("positions", 200_000, "played in each generation"),
            ("nodes", 2_000, "searched for each move"),
            ("window", 10, "generations learned from"),
            ("reuse", 20, "positions learned for each one played"),
            ("threads", 1, "games of tafl at a time"),
            ("test-pairs", 100, "pairs of games in the test of a tafl network"),
        ):
            add(f"--{name}", type=positive, default=default, help=f"{meaning} (default: %(default)s)")

    def handle(self, *args: Any, variant: str, folder: Path, start_from: Path | None, **options: Any) -> None:
        variant = "morris" if variant.startswith("nine-mens-morris") else variant  # One network serves both.
        try:
            rules = None if variant in ("all", "morris", "tabula") else tafl_rules(variant)
            use_cache(settings.DATA_DIR / "engine-cache")
            if variant == "tabula":
                self._train_tabula(folder, start_from, options["generations"])
                return
            if variant == "morris":
                self._train_morris(folder, start_from, options)
                return
            from games.engine.training.run import TrainingRun  # Importing is what compiles.

            run = TrainingRun(rules, folder, start_from)
            self._train(run, options)
            self._test(run, variant if rules else _GENERAL_TEST, options)
        except (OSError, ValueError, arena.MatchError) as error:
            raise CommandError(str(error)) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted. The same command resumes.", returncode=130) from None

    def _train(self, run: "TrainingRun", options: dict[str, Any]) -> None:
        from games.engine.training.run import Plan

        plan = Plan(**{name: options[name] for name in ("positions", "nodes", "window", "reuse", "threads")})
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task("Training", total=options["generations"], completed=run.generations)
            while run.generations < options["generations"]:
                report = run.add_generation(plan, partial(progress.advance, bar))
                print(  # rich keeps it above the bar.
                    f"Generation {report.generation}: {report.games} games, attackers {report.attackers_share:.0%}; "
                    f"loss {report.value_loss:.4f} on scores and {report.policy_loss:.3f} on moves",
                    flush=True,
                )

    def _train_morris(self, folder: Path, start: Path | None, options: dict[str, Any]) -> None:
        from games.engine.morris.training import add_generations

        plan = {name: options[name] for name in ("generations", "positions", "nodes", "window", "reuse")}
        for path, error in add_generations(folder, start, **plan):
            self.stdout.write(f"Wrote {path}, with an error of {error:.3f} points")

    def _train_tabula(self, folder: Path, start: Path | None, generations: int) -> None:
        from games.engine.tabula.training import add_generations

        for path in add_generations(folder, start, generations):
            self.stdout.write(f"Wrote {path}")

    def _test(self, run: "TrainingRun", variant: str, options: dict[str, Any]) -> None:
        engine, network = shlex.join([sys.executable, "-P", "-m", "hnefatafl_site", "engine"]), str(run.latest())
        programs = arena.Program(engine, {"Network": network}), arena.Program(engine)
        terms = arena.Terms(*programs, variant, arena.Limit("nodes", _TEST_NODES))
        openings = arena.random_openings(variant, options["test_pairs"], _OPENING_MOVES)
        self.stdout.write(f"Testing {network}")
        self.stdout.write(arena.report(arena.play_match(terms, openings, concurrency=options["threads"])))
