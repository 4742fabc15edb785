"""The routes for notes, conditional moves and holidays."""

from ninja import Body, Router

from accounts.authentication import PlayerAuth, PlayerRequest
from games.correspondence import holidays, notes, plans
from games.correspondence.messages import HolidayAction, NoteChange, PlanAction
from games.correspondence.seats import own_seat
from games.correspondence.shapes import HolidayJson, NoteJson, PlanJson
from games.play.visibility import find_game

router = Router(tags=["correspondence"], auth=PlayerAuth())


@router.get("games/{game_id}/notes", response=NoteJson)
def read_notes(request: PlayerRequest, game_id: str) -> NoteJson:
    """The asker's own. Nobody else can read them."""
    return notes.note_of(own_seat(find_game(game_id, request.auth.pk), request.auth.pk))


@router.post("games/{game_id}/notes", response=NoteJson)
def save_notes(request: PlayerRequest, game_id: str, change: NoteChange) -> NoteJson:
    """Replaces the text, if `revision` is the stored one."""
    return notes.save(own_seat(find_game(game_id, request.auth.pk), request.auth.pk), change)


@router.get("games/{game_id}/conditional-moves", response=PlanJson)
def read_conditional_moves(request: PlayerRequest, game_id: str) -> PlanJson:
    """The asker's own lines, from the present position."""
    table = find_game(game_id, request.auth.pk)
    return plans.plan_of(table, own_seat(table, request.auth.pk))


@router.post("games/{game_id}/conditional-moves", response=PlanJson)
def change_conditional_moves(request: PlayerRequest, game_id: str, action: Body[PlanAction]) -> PlanJson:
    return plans.act(game_id, request.auth.pk, action)


@router.get("holiday", response=HolidayJson)
def read_holiday(request: PlayerRequest) -> HolidayJson:
    """The asker's own."""
    return holidays.as_json(request.auth)


@router.post("holiday", response=HolidayJson)
def change_holiday(request: PlayerRequest, action: Body[HolidayAction]) -> HolidayJson:
    holidays.act(request.auth, action)
    return holidays.as_json(request.auth)
