import logging
import os
import re
import signal
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from threading import Event
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bot_accounts.client.engines import Engines
from games.bot_accounts.client.lobby import Bot
from games.bot_accounts.client.site import Refused, Site
from games.bot_accounts.terms import BotTerms
from games.engine.arena import Program
from games.engine.arena.arguments import option, positive
from games.engine.arena.player import Fault
from games.play.shapes import ClockJson
from games.rules import VARIANTS
from games.rules.tafl import Tafl

TAFL = [key for key, variant in VARIANTS.items() if isinstance(variant.rules, Tafl)]


def address(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./-]*)?", text):
        raise ArgumentTypeError(f"write {text} like https://tafl.example")
    return text


def clock(text: str) -> ClockJson:
    if not (match := re.fullmatch(r"([0-9]{1,3})\+([0-9]{1,3})", text)):
        raise ArgumentTypeError(f"write {text} as minutes and seconds a move, like 3+2")
    return {"initial_s": 60 * int(match[1]), "increment_s": int(match[2])}


class Command(BaseCommand):
    help = "Plays on a site with any program that speaks the protocol of `hnefatafl engine`."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("url", type=address, help="the site's address")
        add("command", help="the engine's command, in quotes")
        add("--token", default=os.environ.get("HNEFATAFL_BOT_TOKEN"), help="(default: HNEFATAFL_BOT_TOKEN)")
        add(
            "--option",
            type=option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="for the engine; repeatable",
        )
        add("--movetime", type=positive, metavar="MS", help="a fixed time a move, in place of the clocks")
        add("--games", type=positive, default=2, help="real-time games at once (default: %(default)s)")
        add("--variant", choices=TAFL, action="append", metavar="KEY", help="repeatable (default: the engine's list)")
        add("--house-rules", action="store_true", help="also take other switches and starting positions")
        add("--only", choices=["rated", "unrated"])
        add("--shortest", type=positive, default=0, metavar="S", help="the least time for 40 moves")
        add("--longest", type=positive, metavar="S", help="the most time for 40 moves")
        add("--no-slow", action="store_true", help="decline correspondence, and games with no clock")
        add("--seek", type=clock, metavar="CLOCK", help="also seek games, with a clock like 3+2")

    def handle(self, *args: Any, url: str, token: str | None, command: str, **options: Any) -> None:
        if not re.fullmatch(r"[!-~]+", token := (token or "").strip()):
            raise CommandError("Give the token of the bot's account with --token.")
        self._log_to_output()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        site, engines = Site(url, token, Event()), Engines(Program(command, dict(options["option"])), options["games"])
        try:
            with suppress(KeyboardInterrupt):
                _connect(site, engines, options).run()
        except Fault as fault:
            raise CommandError(f"The engine {fault}") from fault
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        finally:
            site.stopping.set()
            engines.end()
            site.close()

    def _log_to_output(self) -> None:
        logger, handler = logging.getLogger("games.bot_accounts.client"), logging.StreamHandler(self.stdout._out)
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(logging.INFO)


def _connect(site: Site, engines: Engines, options: dict[str, Any]) -> Bot:
    """The engine starts first, so that a wrong command changes nothing on the site."""
    with engines.borrowed() as engine:
        engine.start()
    terms = BotTerms(
        variants=options["variant"] or [key for key in TAFL if key in engine.variants] or TAFL,
        rated={"rated": True, "unrated": False}.get(options["only"]),
        house_rules=options["house_rules"],
        shortest_s=min(options["shortest"], 10**8),
        longest_s=options["longest"] and min(options["longest"], 10**8),
        slow=not options["no_slow"],
    )
    name = site.ask("bots", {"engine": engine.name[:80], "terms": terms.model_dump()})["name"]
    logging.getLogger("games.bot_accounts.client").info("%s is connected to %s as a bot.", name, site.url)
    return Bot(site, engines, terms, options["games"], options["movetime"], options["seek"])
