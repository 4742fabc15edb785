"""The routes for importing and exporting games."""

from typing import Literal

from django.http import HttpRequest, HttpResponseBase
from ninja import Router

from accounts import rates
from accounts.authentication import PlayerAuth, PlayerRequest, request_player_id
from games.live.messages import Message
from games.play import history
from games.play.visibility import find_game, visible_to
from games.records import actions, exporting, originals, queries
from games.records.exporting import Form
from games.records.queries import ImportJson

router = Router(tags=["records"])

FILE = {"responses": {200: {"description": "The file", "content": {"text/plain": {"schema": {"type": "string"}}}}}}
_BYTES = {"responses": {200: {"description": "The file", "content": {"application/octet-stream": {}}}}}


class NewImport(Message):
    text: str
    variant: str | None = None
    preview: bool | None = None


@router.post("imports", auth=PlayerAuth(), response=ImportJson)
def start_import(request: PlayerRequest, wish: NewImport) -> ImportJson:
    """Reads any number of games. Read the import until its status is `done`."""
    network = rates.source_of(request)
    job = actions.request_import(request.auth, network, wish.text, wish.variant, previews_first=bool(wish.preview))
    return queries.import_json(job)


@router.post("imports/{import_id}/confirm", auth=PlayerAuth(), response=ImportJson)
def confirm_import(request: PlayerRequest, import_id: str) -> ImportJson:
    """Stores the games of an import that was started with `preview`. Read it until its status is `done` again."""
    actions.confirm_import(queries.find_import(import_id), request.auth)
    return queries.import_json(queries.find_import(import_id))


@router.get("imports/{import_id}", response=ImportJson)
def read_import(request: HttpRequest, import_id: str) -> ImportJson:
    return queries.import_json(queries.find_import(import_id))


@router.get(
    "imports/{import_id}/original", auth=PlayerAuth(), response={200: None}, openapi_extra=_BYTES, url_name="original"
)
def download_original(request: PlayerRequest, import_id: str) -> HttpResponseBase:
    """The text or file just as it was brought, for whoever brought it."""
    return originals.as_file(queries.find_import(import_id), request.auth.pk)


@router.post("imports/{import_id}/delete", auth=PlayerAuth(), response=dict[str, str])
def delete_import(request: PlayerRequest, import_id: str) -> dict[str, str]:
    """With all its games."""
    actions.delete_import(queries.find_import(import_id), request.auth.pk)
    return {"deleted": import_id}


@router.post("games/{game_id}/delete", auth=PlayerAuth(), response=dict[str, str])
def delete_game(request: PlayerRequest, game_id: str) -> dict[str, str]:
    """For an imported game."""
    actions.delete_game(find_game(game_id, request.auth.pk).game, request.auth.pk)
    return {"deleted": game_id}


@router.get("games/{game_id}/export", response={200: None}, openapi_extra=FILE, url_name="export-game")
def export_game(request: HttpRequest, game_id: str, format: Form = "otg") -> HttpResponseBase:
    return exporting.game_file(find_game(game_id, request_player_id(request)), format)


@router.get("players/{name}/export", response={200: None}, openapi_extra=FILE, url_name="export-history")
def export_history(request: HttpRequest, name: str, format: Form = "otg", variant: str = "") -> HttpResponseBase:
    """Every game that the player has begun, oldest first."""
    player = history.find_player(name)
    seats = history.begun_seats(player).filter(visible_to(request_player_id(request)))
    return exporting.games_file(exporting.history_ids(seats, format, variant), format, player.name)


@router.get("imports/{import_id}/export", response={200: None}, openapi_extra=FILE, url_name="export-import")
def export_import(request: HttpRequest, import_id: str, format: Literal["otg", "pgn"] = "otg") -> HttpResponseBase:
    return exporting.games_file(queries.game_ids(queries.find_import(import_id)), format, f"import-{import_id}")
