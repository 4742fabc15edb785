from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.engine import arena
from games.engine.arena.arguments import option, positive, switches
from games.engine.arena.match import PATIENCE_S

DEFAULT_GAMES = 100


class Command(BaseCommand):
    help = "Plays a match between two commands that speak the protocol of `hnefatafl engine`."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        for seat in ("first", "second"):
            add(seat, help=f"the {seat} program's command, in quotes")
            add(f"--{seat}-option", type=option, action="append", default=[], metavar="NAME=VALUE", help="repeatable")
        add("--variant", default="hnefatafl", help="a tafl variant (default: %(default)s)")
        add("--switches", type=switches, default={}, metavar="JSON", help="house rules, on top of the variant")
        add("--games", type=positive, help=f"an even number (default: two for each opening given, or {DEFAULT_GAMES})")
        limit = parser.add_mutually_exclusive_group().add_argument
        limit("--movetime", type=positive, default=100, metavar="MS", help="time a move (default: %(default)s)")
        limit("--nodes", type=positive, help="nodes a move")
        limit("--depth", type=positive, help="depth a move")
        source = parser.add_mutually_exclusive_group().add_argument
        source("--openings", type=Path, metavar="FILE", help="a game's first moves on each line")
        source("--opening-moves", type=positive, default=4, metavar="N", help="random moves (default: %(default)s)")
        add("--seed", type=int, default=0, help="for the random openings")
        add("--concurrency", type=positive, default=1, help="games at a time")
        add("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop once a sequential test decides")
        add("--record", type=Path, metavar="FILE", help="keep the games here, and resume from those it holds")
        add("--patience", type=positive, default=PATIENCE_S, metavar="S", help="seconds late that count as a hang")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = _play(_terms(options), _openings(options), options)
        except arena.MatchError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(arena.report(result))
        if not result.scored:
            raise CommandError("No pair was played to its end.")


def _terms(options: dict[str, Any]) -> arena.Terms:
    first, second = (arena.Program(options[seat], dict(options[f"{seat}_option"])) for seat in ("first", "second"))
    limits = (arena.Limit(kind, options[kind]) for kind in ("nodes", "depth", "movetime"))
    limit = next(limit for limit in limits if limit.amount)
    return arena.Terms(first, second, options["variant"], limit, options["switches"])


def _openings(options: dict[str, Any]) -> list[arena.Opening]:
    games, path, variant = options["games"], options["openings"], options["variant"]
    if games and games % 2:
        raise CommandError("--games must be even: each opening is played with both colours.")
    if not path:
        count = (games or DEFAULT_GAMES) // 2
        return arena.random_openings(variant, count, options["opening_moves"], options["seed"], options["switches"])
    openings = arena.read_openings(path, variant, options["switches"])
    if games and games > 2 * len(openings):
        # An opening played again is no fresh evidence, and would shrink the error bars falsely.
        raise CommandError(f"{path} has openings for only {2 * len(openings)} games.")
    return openings[: games and games // 2]


def _play(terms: arena.Terms, openings: list[arena.Opening], options: dict[str, Any]) -> arena.Result:
    try:
        sprt = arena.Sprt(*options["sprt"]) if options["sprt"] else None
    except ValueError as error:
        raise CommandError(f"--sprt: {error}") from error
    so_far = arena.Result(terms, sprt)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        bar = progress.add_task("Playing", total=2 * len(openings))

        def show(result: arena.Result) -> None:
            nonlocal so_far
            so_far = result
            progress.update(bar, advance=2, description=arena.standing(result))

        try:
            return arena.play_match(
                terms,
                openings,
                concurrency=options["concurrency"],
                sprt=sprt,
                record=options["record"],
                patience_s=options["patience"],
                on_pair=show,
            )
        except KeyboardInterrupt:
            raise CommandError(f"Interrupted.\n{arena.report(so_far)}", returncode=130) from None
