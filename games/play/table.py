"""A game as the code works on it: its row, its seats and its rules, read in one query."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from accounts.models import Player
from games.live.quarantine import Quarantine
from games.play import statements, timings
from games.play.clock import Clock, TimeControl, milliseconds
from games.play.models import GAME_ID_PATTERN, Game, Reason, Seat, Status
from games.play.policy import Policy, Source
from games.play.refusals import forbidden, unknown_game
from games.play.shapes import OfferKind, Permission
from games.rules import AnyRules, Chance, Choice, Outcome, Side, get_variant

_NO_RESULT = (Reason.ABORTED, Reason.ANNULLED, Reason.UNFINISHED)
_MAY_BE_UNPLAYED = (Reason.NO_SHOW, Reason.FORFEIT, Reason.ADJUDICATION)
_unreadable = Quarantine("reading games")


def rules_of(game: Game) -> AnyRules:
    """The rules that the game is played under, whatever has become of its variant since."""
    return stored_rules(game.variant, game.switches, game.start_position, game.start_turn)


def switches_to_store(variant: str, rules: AnyRules) -> dict[str, object]:
    """Without those that go without saying. During an upgrade, an older server can then still read most games."""
    named = get_variant(variant).rules
    return dict(rules.dump_switches().items() - (named.default_switches().items() & named.dump_switches().items()))


def stored_rules(variant: str, switches: Mapping[str, object], position: str, turn: str) -> AnyRules:
    return _rules(variant, frozenset(switches.items()), position, turn)


@lru_cache(maxsize=256)
def _rules(variant: str, switches: frozenset[tuple[str, object]], position: str, turn: str) -> AnyRules:
    # A switch that was added after the game takes its default, as the variant may set it to a new rule.
    named = get_variant(variant).rules
    return named.customise(named.default_switches() | dict(switches), position, turn)


class Offer(NamedTuple):
    kind: OfferKind
    by: Side


class Table:
    def __init__(self, game: Game, seats: Iterable[Seat]) -> None:
        self.game = game
        self.rules = rules_of(game)
        # During an upgrade, a server of 0.1.0 still makes games with no source.
        game.source = game.source or (Source.IMPORT if game.imported else Source.INVITATION)
        self.as_stored = statements.snapshot(game)
        by_side = {seat.side: seat for seat in seats}
        self.seats = {side: by_side[side] for side in self.rules.sides}
        for seat in self.seats.values():
            seat.game = game  # The query gave each seat its own copy of the game, which would go stale.
        self.ends_now = False  # Set by the one action that finishes the game.
        self.changed_by_move: str | None = None  # The columns that the last write changed, if it was only a move.

    @classmethod
    def load(cls, game_id: str) -> "Table":
        if re.fullmatch(GAME_ID_PATTERN, game_id) and (rows := statements.read_game(game_id)):
            return cls(*rows)
        raise unknown_game()

    @classmethod
    def load_many(cls, game_ids: Iterable[str]) -> "list[Table]":
        """In the order given. A game that cannot be read, such as one of an unknown variant, is logged and left out."""
        order, seats, tables = list(game_ids), defaultdict(list), []
        for seat in Seat.objects.filter(game_id__in=order).select_related("game", "player"):
            seats[seat.game_id].append(seat)
        for game_id in filter(seats.get, order):
            with _unreadable.guard(game_id):
                tables.append(cls(seats[game_id][0].game, seats[game_id]))
        return tables

    def follow(self, changed_by_move: str) -> None:
        """Takes on the next version, which another table has stored. That saves reading it."""
        statements.apply_changes(self.game, changed_by_move)
        self.as_stored, self.changed_by_move = statements.snapshot(self.game), None
        for stale in ("state", "turn"):
            vars(self).pop(stale, None)

    @cached_property
    def policy(self) -> Policy:
        policy = Policy.model_validate(self.game.policy or {})
        # No policy can allow a takeback that would change a rating, or show a person the next throw.
        if self.game.rated or (self.rules.has_dice and not self.has_computer):
            return policy.model_copy(update={"forbidden": tuple(sorted({*policy.forbidden, "takeback"}))})
        return policy

    def allows(self, permission: Permission) -> bool:
        return permission not in self.policy.forbidden

    def check_allows(self, permission: Permission) -> None:
        if not self.allows(permission):
            raise forbidden(permission)

    @property
    def offer(self) -> Offer | None:
        return Offer(**self.game.offer) if self.game.offer else None

    @offer.setter
    def offer(self, offer: Offer | None) -> None:
        self.game.offer = offer and offer._asdict()

    @cached_property
    def state(self) -> Any:
        return self.rules.load_state(self.game.state)

    @cached_property
    def turn(self) -> Choice[Any] | Chance[Any] | Outcome:
        return self.rules.turn(self.state)

    def set_state(self, state: Any) -> None:
        self.state, self.turn = state, self.rules.turn(state)
        self.game.state = self.rules.dump_state(state)
        self.game.turn = self.rules.side_to_move(state)

    @property
    def to_move(self) -> Side:
        return Side(self.game.turn)

    @property
    def is_playing(self) -> bool:
        return self.game.status == Status.PLAYING

    @property
    def is_over(self) -> bool:
        return self.game.status == Status.OVER

    @property
    def is_paused(self) -> bool:
        return self.game.paused_at is not None

    @property
    def is_one_screen(self) -> bool:
        first, second = self.seats.values()
        return first.player_id == second.player_id and not self.is_imported

    @property
    def is_imported(self) -> bool:
        return self.game.source == Source.IMPORT

    @property
    def has_result(self) -> bool:
        """Finished, and not aborted, annulled, broken off or closed for idleness."""
        game = self.game
        was_idle = game.reason == Reason.ABANDONMENT and not (game.winner or game.time_control or self.is_imported)
        return self.is_over and game.reason not in _NO_RESULT and not was_idle

    @property
    def is_rated_result(self) -> bool:
        """A game that was decided without being played says nothing of anybody's skill."""
        was_not_played = self.game.reason in _MAY_BE_UNPLAYED and not self.has_begun
        return self.game.rated and self.has_result and not was_not_played

    def other(self, side: Side) -> Side:
        first, second = self.rules.sides
        return second if side == first else first

    def player(self, side: Side) -> Player | None:
        return self.seats[side].player

    def sides_of(self, player_id: int | None) -> list[Side]:
        return [side for side, seat in self.seats.items() if player_id and seat.player_id == player_id]

    @property
    def has_computer(self) -> bool:
        return any(map(self.is_computer, self.seats))

    def is_computer(self, side: Side) -> bool:
        player = self.player(side)
        return player is not None and player.is_computer

    @cached_property
    def control(self) -> TimeControl | None:
        return TimeControl(**self.game.time_control) if self.game.time_control else None

    @property
    def clock(self) -> Clock | None:
        control, game = self.control, self.game
        return Clock(control, game.remaining_ms, game.lag_quota_ms, **game.reserves or {}) if control else None

    def set_clock(self, clock: Clock) -> None:
        self.game.remaining_ms, self.game.lag_quota_ms = clock.remaining_ms, clock.lag_quota_ms
        self.game.reserves = clock.reserves

    @property
    def has_begun(self) -> bool:
        """Clocks start once each side has had a turn."""
        return len(self.game.sides_begun) == len(self.seats)

    @property
    def on_clock(self) -> Side | None:
        """The computer's clock never runs: it is charged for its search afterwards, and not for its wait."""
        counts = self.is_playing and self.game.time_control and self.has_begun
        return self.to_move if counts and not self.is_computer(self.to_move) else None

    @property
    def running(self) -> Side | None:
        return None if self.game.paused_at else self.on_clock

    @property
    def must_move(self) -> Side | None:
        """Who loses at the deadline. Without this, the loser of a rated game with no clock could just stop."""
        is_binding = (self.game.rated and self.has_begun) or self.policy.no_show == "forfeit"
        return self.to_move if self.is_playing and is_binding and not self.is_computer(self.to_move) else self.running

    @property
    def first_move_wait(self) -> timedelta | None:
        """None once the game has begun, or if neither its policy nor a clock sets a limit."""
        if self.has_begun:
            return None
        extra = timedelta(milliseconds=(self.game.extra_wait_ms or {}).get(self.to_move, 0))
        if self.policy.first_move_s is not None:
            return timedelta(seconds=self.policy.first_move_s) + extra
        return max(timings.FIRST_MOVE_WAIT, timedelta(days=self.control.days)) + extra if self.control else None

    def elapsed_ms(self, now: datetime) -> int:
        return max(milliseconds((self.game.paused_at or now) - self.game.turn_started_at), 0)

    def remaining_ms(self, now: datetime) -> dict[Side, int] | None:
        clock = self.clock
        return clock.read(self.on_clock, self.elapsed_ms(now)) if clock else None
