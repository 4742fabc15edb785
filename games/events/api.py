"""The routes for events."""

from django.http import HttpRequest, HttpResponseBase
from ninja import Body, Router

from accounts.authentication import PlayerAuth, PlayerRequest, request_player, request_player_id
from games.events import actions, exporting, queries, shapes
from games.events.messages import Action, NewEvent
from games.events.shapes import EventJson
from games.events.writing import Games, event_summary, whole_event
from games.play import history
from games.play.queries import summary_of
from games.play.table import Table
from games.play.visibility import find_game
from games.records.api import FILE
from games.records.exporting import Form

router = Router(tags=["events"])

GAMES_A_PAGE = 100
_CSV = {"responses": {200: {"description": "The file", "content": {"text/csv": {"schema": {"type": "string"}}}}}}


@router.post("events", auth=PlayerAuth(), response=EventJson)
def create_event(request: PlayerRequest, asked: NewEvent) -> EventJson:
    event = actions.create_event(request.auth, asked)
    return whole_event(queries.find_event(event.pk), request.auth, "all")


@router.get("events", response=shapes.EventPageJson)
def list_events(
    request: HttpRequest, status: queries.StatusKey | None = None, cursor: str = ""
) -> shapes.EventPageJson:
    """Those that anybody may enter, the newest first."""
    events, following = queries.page_of(queries.listed(status), cursor)
    return {"items": list(map(event_summary, events)), "next": following}


@router.get("events/{event_id}", response=EventJson)
def read_event(request: HttpRequest, event_id: str, games: Games = "all") -> EventJson:
    return whole_event(queries.find_event(event_id), request_player(request), games)


@router.post("events/{event_id}/actions", auth=PlayerAuth(), response=EventJson)
def act_in_event(request: PlayerRequest, event_id: str, action: Body[Action], games: Games = "all") -> EventJson:
    return whole_event(actions.act(event_id, request.auth, action), request.auth, games)


@router.get("events/{event_id}/games", response=shapes.GamePageJson)
def list_event_games(request: HttpRequest, event_id: str, cursor: str = "") -> shapes.GamePageJson:
    """All of them, the oldest first."""
    legs = queries.legs_with_games(queries.find_event(event_id)).filter(pk__gt=history.row_of(cursor or "0"))
    rows = list(legs.order_by("pk").values_list("pk", "game")[: GAMES_A_PAGE + 1])
    following = str(rows[GAMES_A_PAGE - 1][0]) if len(rows) > GAMES_A_PAGE else None
    tables = Table.load_many(game_id for _pk, game_id in rows[:GAMES_A_PAGE])
    return {"items": list(map(summary_of, tables)), "next": following}


@router.get("events/{event_id}/export", response={200: None}, openapi_extra=FILE, url_name="export-event")
def export_event(request: HttpRequest, event_id: str, format: Form = "otg") -> HttpResponseBase:
    return exporting.games_file(queries.find_event(event_id), format)


@router.get("events/{event_id}/table", response={200: None}, openapi_extra=_CSV, url_name="export-table")
def export_table(request: HttpRequest, event_id: str) -> HttpResponseBase:
    return exporting.table_file(queries.find_event(event_id))


@router.get("games/{game_id}/event", response=shapes.GameEventJson)
def read_game_event(request: HttpRequest, game_id: str) -> shapes.GameEventJson:
    """The match or event that a game belongs to, if any."""
    leg = queries.leg_of(find_game(game_id, request_player_id(request)))
    return {"event": queries.place_of(leg) if leg else None}


@router.get("players/{name}/events", response=shapes.PlacedPageJson)
def list_player_events(request: HttpRequest, name: str, cursor: str = "") -> shapes.PlacedPageJson:
    """Those that the player has started in, the newest first."""
    player = history.find_player(name)
    events, following = queries.page_of(queries.events_of(player), cursor)
    places = queries.places_of(player, events)
    return {"items": [{**event_summary(event), "place": places[event.pk]} for event in events], "next": following}
