"""Reads games, and writes them as JSON."""

from typing import cast

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.play import positions, presence
from games.play.models import Game, Move, Pause, Seat, Status
from games.play.shapes import GameJson, MoveJson, OutcomeJson, PlayerJson, ReservesJson, Stall, StateJson, SummaryJson
from games.play.table import Table
from games.rules import Side


def summary_of(table: Table) -> SummaryJson:
    game = table.game
    return {
        "id": game.id,
        "variant": game.variant,
        "custom": game.custom,
        "status": Status(game.status),
        "ply": game.ply,
        "players": {side: _seated_json(table, side) for side in table.seats},
        "clock": game.time_control,
        "rated": game.rated,
        "rating_changes": {
            side: {"before": seat.rating_before, "change": seat.rating_change}
            for side, seat in table.seats.items()
            if seat.rating_before is not None and seat.rating_change is not None
        }
        or None,
        "position": table.rules.format_position(table.state),
        "outcome": outcome_of(game),
        "created_at": game.created_at.isoformat(timespec="seconds"),
    }


def state_of(table: Table) -> StateJson:
    game = table.game
    position = positions.describe(table.rules, table.state, table.turn, game.last)
    return {
        "type": "state",
        **position,
        **summary_of(table),
        "version": game.version,
        "turn_id": game.turn_id,
        "invited": game.invited.name if game.status == Status.WAITING and game.invited else None,
        "legal": position["legal"] if table.is_playing else [],
        "forced": game.forced,
        "remaining_ms": table.remaining_ms(timezone.now()),
        **cast(ReservesJson, game.reserves or {}),
        "running": table.running,
        "paused": Pause(game.pause) if game.pause else None,
        "computer_stall": cast(Stall, game.computer_stall) or None,
        "offer": game.offer,
        "offer_id": game.offer_id if game.offer else None,
        "rematch": game.rematch_id,
    }


def outcome_of(game: Game) -> OutcomeJson | None:
    return {"winner": Side(game.winner) or None, "reason": game.reason} if game.reason else None


def name_of(table: Table, side: Side) -> str:
    """As people are shown it. Empty if the seat is, or if an imported game names nobody."""
    return str(table.game.imported[side] if table.is_imported else table.player(side) or "")


def _seated_json(table: Table, side: Side) -> PlayerJson | None:
    if table.is_imported:
        return {"name": name_of(table, side) or _("Unknown"), "kind": "imported"}
    return player_json(player) if (player := table.player(side)) else None


def player_json(player: Player) -> PlayerJson:
    named: PlayerJson = {"name": player.name, "kind": player.kind}
    if player.is_bot:
        named["bot"] = True
    return named if player.is_active else {**named, "closed": True}


def played_json(move: Move) -> MoveJson:
    return {"side": Side(move.side) or None, "move": move.text, "captures": move.captures}


def whole_game(table: Table) -> GameJson:
    game = table.game
    moves = list(game.moves.filter(number__lte=game.ply, turn_id__lt=game.turn_id))
    if len(moves) != game.ply:
        # A takeback came between the two reads.
        return whole_game(Table.load(game.id))
    reached = [game.start_position, *(move.position for move in moves)]
    # A throw is stored with no side, and is made for whoever moves after it.
    sides = [table.to_move]
    for move in reversed(moves):
        sides.append(Side(move.side) or sides[-1])
    return {
        **state_of(table),
        "source": game.source,
        "policy": table.policy.as_json(),
        "start": {"position": game.start_position, "turn": game.start_turn},
        "rules": table.rules.dump_switches(),
        "moves": [{**played_json(move), "position": move.position} for move in moves],
        "scenes": [positions.scene_json(table.rules, *seen) for seen in zip(reached, reversed(sides), strict=True)],
        "presence": presence.message(table, timezone.now()),
    }


def unfinished_games(player: Player, most: int) -> list[Table]:
    """Those awaiting the player's move first, then by how soon each ends by itself."""
    rows = unfinished_seats(player).values_list("game_id", "side", "game__turn", "game__status")
    ordered = sorted(rows, key=lambda row: not (row[1] == row[2] and row[3] == Status.PLAYING))
    return Table.load_many(list(dict.fromkeys(row[0] for row in ordered))[:most])


def games_awaiting(player: Player) -> list[str]:
    """The ids of the games in which another player waits for this one's move, by deadline."""
    seats = unfinished_seats(player).filter(game__status=Status.PLAYING, game__paused_at=None, side=F("game__turn"))
    return list(seats.exclude(opponent=player).values_list("game_id", flat=True))


def computer_game(player: Player) -> Seat | None:
    """The player's seat in the unfinished game against the computer that they were at last."""
    seats = unfinished_seats(player).filter(opponent__kind=Player.Kind.COMPUTER, seen_at__isnull=False)
    return seats.select_related("opponent").order_by("-seen_at").first()


def awaits_answer(player: Player) -> bool:
    """Whether an invitation or a challenge of theirs stands."""
    return unfinished_seats(player).filter(game__status=Status.WAITING).exists()


def challenges_to(player: Player) -> list[Table]:
    return Table.load_many(player.challenges.filter(status=Status.WAITING).values_list("id", flat=True))


def unfinished_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(game__deadline__isnull=False).order_by("game__deadline")
