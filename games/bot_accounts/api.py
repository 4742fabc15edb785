"""The routes for bots."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from accounts.authentication import PlayerAuth, PlayerRequest
from games.bot_accounts import actions, queries
from games.bot_accounts.queries import BotJson
from games.bot_accounts.terms import BotTerms
from games.live.messages import Message
from games.play.models import Status
from games.play.queries import unfinished_seats

router = Router(tags=["bots"])


class NewBot(Message):
    engine: Annotated[str, Field(max_length=500)] = ""
    terms: BotTerms


class RunningGameJson(TypedDict):
    game: str
    side: str
    live: bool


@router.get("bots", response=list[BotJson])
def index(request: HttpRequest) -> list[BotJson]:
    return [queries.bot_json(*each) for each in queries.listed()]


@router.post("bots", auth=PlayerAuth(), response=BotJson)
def register(request: PlayerRequest, asked: NewBot) -> BotJson:
    """Makes your account a bot for good, and states the challenges that it takes. Post again to change them."""
    actions.register(request.auth, asked.engine, asked.terms)
    return queries.bot_json(request.auth.bot_profile, is_online=True)


@router.get("playing", auth=PlayerAuth(), response=list[RunningGameJson])
def playing(request: PlayerRequest) -> list[RunningGameJson]:
    """Your seats in games that are in progress, so that a program that starts again can find them."""
    seats = unfinished_seats(request.auth).filter(game__status=Status.PLAYING)
    rows = seats.values_list("game_id", "side", "game__is_correspondence", "game__time_control")
    return [{"game": game, "side": side, "live": bool(clock) and not is_slow} for game, side, is_slow, clock in rows]
