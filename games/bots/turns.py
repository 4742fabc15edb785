"""The computer's turns in the database: claiming them, and playing the engine's answers."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.refusal import Refusal
from games.bots.players import level_of
from games.engine.queue import Answer, Search
from games.play import actions
from games.play.messages import MoveAction
from games.play.models import Game
from games.play.table import Table

# A server renews its claims every second. If it dies, another takes over when they lapse.
LEASE = timedelta(seconds=4)
_MOVES_TO_SAVE_TIME_FOR = 30
_LEAD_IN_S = 0.7


@dataclass(frozen=True)
class Turn:
    game_id: str
    turn_id: int
    player_id: int
    search: Search
    lead_in_s: float  # How long people need to take in what was forced just before.


def claim_due() -> list[Turn]:
    now = timezone.now()
    due = Game.objects.filter(computer_due_at__lte=now)
    candidates = list(due.order_by("computer_due_at").values_list("id", flat=True))
    claimed = [game_id for game_id in candidates if due.filter(pk=game_id).update(computer_due_at=now + LEASE)]
    return [turn for table in Table.load_many(claimed) if (turn := _turn(table))]


def _turn(table: Table) -> Turn | None:
    game, computer = table.game, table.player(table.to_move)
    if not (table.is_playing and computer and computer.is_computer):
        return None
    search = Search(
        id=f"{game.id}:{game.turn_id}",
        variant=game.variant,
        switches=game.switches,
        position=game.start_position,
        turn=game.start_turn,
        moves=list(game.moves.values_list("text", flat=True)),
        level=level_of(computer),
        max_seconds=_affordable_seconds(table),
    )
    return Turn(game.id, game.turn_id, computer.pk, search, min(len(game.forced), 2) * _LEAD_IN_S)


def _affordable_seconds(table: Table) -> float | None:
    if (clock := table.clock) is None:
        return None
    remaining_s = clock.remaining_ms[table.to_move] / 1000
    return min(remaining_s / _MOVES_TO_SAVE_TIME_FOR + clock.control.increment_s / 2, remaining_s / 4)


def renew(turns: Collection[Turn]) -> list[Turn]:
    """Extends the claims on these turns, and returns those that are still to be played."""
    waiting = Game.objects.filter(pk__in=[turn.game_id for turn in turns], computer_due_at__isnull=False)
    current = dict(waiting.values_list("id", "turn_id"))
    standing = [turn for turn in turns if current.get(turn.game_id) == turn.turn_id]
    waiting.filter(pk__in=[turn.game_id for turn in standing]).update(computer_due_at=timezone.now() + LEASE)
    return standing


def play(turn: Turn, answer: Answer, step: int = 0) -> bool:
    """Plays one step of the answer, unless a takeback or an ending came first. The first step pays for the search."""
    think_ms = 0 if step else answer.search_ms
    move = MoveAction(type="move", move=answer.steps[step], turn_id=turn.turn_id + step, think_ms=think_ms)
    try:
        actions.act(turn.game_id, turn.player_id, move)
    except Refusal as refusal:
        if refusal.code == "illegal_move":
            raise
        return False
    return True
