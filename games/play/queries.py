"""Reads games, and writes them as JSON."""

from django.utils import timezone

from accounts.models import Player
from games.play import positions, presence
from games.play.models import Game, Move, Seat, Status
from games.play.shapes import GameJson, OutcomeJson, PlayerJson, RecordedMoveJson, StateJson
from games.play.table import Table
from games.rules import Side


def state_of(table: Table) -> StateJson:
    game = table.game
    seen = positions.describe(table.rules, table.state, table.turn, game.last)
    return {
        "type": "state",
        "id": game.id,
        "variant": game.variant,
        "custom": game.custom,
        "status": game.status,
        "version": game.version,
        "turn_id": game.turn_id,
        "ply": game.ply,
        "players": {side: _player_json(table.player(side)) for side in table.seats},
        "clock": game.time_control,
        "rated": game.rated,
        **seen,
        "legal": seen["legal"] if table.is_playing else [],
        "forced": [],
        "remaining_ms": table.remaining_ms(timezone.now()),
        "running": table.running,
        "offer": game.offer,
        "outcome": outcome_of(game),
        "rematch": game.rematch_id,
    }


def outcome_of(game: Game) -> OutcomeJson | None:
    return {"winner": Side(game.winner) or None, "reason": game.reason} if game.reason else None


def _player_json(player: Player | None) -> PlayerJson | None:
    return {"name": player.name, "kind": player.kind} if player else None


def move_json(move: Move) -> RecordedMoveJson:
    return {"side": Side(move.side), "move": move.text, "captures": move.captures, "position": move.position}


def whole_game(table: Table) -> GameJson:
    game = table.game
    moves = list(game.moves.filter(number__lte=game.ply, turn_id__lt=game.turn_id))
    if len(moves) != game.ply:
        # A takeback came between the two reads.
        return whole_game(Table.load(game.id))
    return {
        **state_of(table),
        "start": {"position": game.start_position, "turn": game.start_turn},
        "rules": game.switches,
        "moves": [move_json(move) for move in moves],
        "presence": presence.message(table, timezone.now()),
    }


def unfinished_games(player: Player, most: int) -> list[Table]:
    """Those awaiting the player's move first, then by how soon each ends by itself."""
    seats = Seat.objects.filter(player=player).exclude(game__status=Status.OVER)
    rows = seats.order_by("game__deadline").values_list("game_id", "side", "game__turn", "game__status")
    ordered = sorted(rows, key=lambda row: not (row[1] == row[2] and row[3] == Status.PLAYING))
    return Table.load_many(list(dict.fromkeys(row[0] for row in ordered))[:most])


def finished_games(player: Player, most: int) -> list[Table]:
    games = Game.objects.filter(pk__in=player.seats.values("game_id"), status=Status.OVER).exclude(reason="aborted")
    return Table.load_many(games.order_by("-ended_at").values_list("id", flat=True)[:most])
