"""The routes for the computer's opponents, and players' progress against them."""

from django.http import HttpRequest
from ninja import Router

from accounts.authentication import request_player_id
from games.ladder import queries
from games.ladder.opponents import opponents_in
from games.ladder.shapes import ClimbJson, ComputerJson, NextStepJson
from games.play import history
from games.play.visibility import find_game

router = Router(tags=["computer"])


@router.get("computers", response=list[ComputerJson])
def computers(request: HttpRequest, variant: str = "hnefatafl") -> list[ComputerJson]:
    """A variant's ladder, weakest first."""
    return [opponent.as_json() for opponent in opponents_in(variant)]


@router.get("players/{name}/ladder", response=dict[str, ClimbJson])
def climbs(request: HttpRequest, name: str) -> dict[str, ClimbJson]:
    """By variant, the player's rating against the computer and the opponents beaten."""
    return queries.climbs_of(history.find_player(name))


@router.get("games/{game_id}/next-step", response=NextStepJson)
def next_step(request: HttpRequest, game_id: str) -> NextStepJson:
    """What to play after a finished game against the computer."""
    step = queries.step_after(find_game(game_id, request_player_id(request)))
    return {"next": step.as_json() if step else None}
