"""The routes for variants, positions and games."""

from django.http import HttpRequest
from django.utils.translation import gettext
from ninja import Body, Router

from accounts import rates
from accounts.authentication import PlayerAuth, PlayerRequest, request_player_id
from games.play import actions, chat, positions, presence, queries
from games.play.messages import Action, NewGame, PositionQuestion
from games.play.shapes import ChatJson, GameJson, PositionJson, StateJson, VariantJson
from games.play.visibility import find_game
from games.rules import VARIANTS

router = Router(tags=["games"])


@router.get("variants", response=list[VariantJson])
def variants(request: HttpRequest) -> list[VariantJson]:
    return [{"key": v.key, "name": gettext(v.name), "sides": list(v.rules.sides)} for v in VARIANTS.values()]


@router.post("position", response=PositionJson)
def position(request: HttpRequest, question: PositionQuestion) -> PositionJson:
    """The position after some moves. Nothing is stored."""
    with positions.REPLAY_MS.metered(rates.source_of(request)) as pay:
        return positions.after_moves(question.build_rules(), question.moves or [], pay)


@router.post("games", auth=PlayerAuth(), response=StateJson)
def create_game(request: PlayerRequest, asked: NewGame) -> StateJson:
    return queries.state_of(actions.create_game(request.auth, asked, rates.source_of(request)))


@router.get("games/{game_id}", response=GameJson)
def read_game(request: HttpRequest, game_id: str) -> GameJson:
    """The state, with the start, the rules and every move."""
    table = find_game(game_id, reader_id := request_player_id(request))
    presence.visit(table, reader_id)
    return queries.whole_game(table)


@router.post("games/{game_id}/join", auth=PlayerAuth(), response=StateJson)
def join_game(request: PlayerRequest, game_id: str) -> StateJson:
    return queries.state_of(actions.join_game(game_id, request.auth))


@router.post("games/{game_id}/actions", auth=PlayerAuth(), response=StateJson)
def act(request: PlayerRequest, game_id: str, action: Body[Action]) -> StateJson:
    """Takes any action that the game's socket takes."""
    arrived_at = getattr(request, "scope", {}).get("arrived_at")
    return queries.state_of(actions.act(game_id, request.auth.pk, action, arrived_at))


@router.get("games/{game_id}/chat", auth=PlayerAuth(), response=ChatJson)
def read_chat(request: PlayerRequest, game_id: str) -> ChatJson:
    """For the game's two players alone."""
    return chat.chat_for(find_game(game_id, request.auth.pk), request.auth.pk)
