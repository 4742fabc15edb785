"""Starting a game, taking its empty seat, and the limits on both."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.blocks import are_apart
from accounts.models import Player
from accounts.refusal import Refusal
from games.play import fair_play, statements
from games.play.actions.endings import expire_if_due
from games.play.actions.moving import record_opening
from games.play.actions.store import announce, schedule, storing, until_stored
from games.play.clock import Clock, TimeControl
from games.play.messages import NewGame, Setup
from games.play.models import Game, Move, Seat, Status
from games.play.policy import LEGS, Policy, Source
from games.play.refusals import kept_apart, members_only
from games.play.signals import challenge_made, game_accepted, game_started, rated_computer_asked
from games.play.table import Table, switches_to_store
from games.play.visibility import check_visible
from games.rules import AnyRules, Choice, Outcome, Side, get_variant

# Requests that race may each take the last place.
MOST_OPEN_GAMES = 500
MOST_CHALLENGES = 200
MOST_CHALLENGES_FROM_ONE = 25  # So that one player cannot use up a member's places.

NEW_GAMES = rates.Rate("game", "600/minute")
_ADDRESS_GAMES = rates.Rate("address_game", "2000/minute")
_CHALLENGES = rates.Rate("challenge", "20/minute")


@dataclass(frozen=True)
class Terms:
    source: str
    variant: str
    rules: AnyRules
    control: TimeControl | None = None
    rated: bool = False
    policy: Policy = field(default_factory=Policy)
    invited: Player | None = None


def create_game(player: Player, asked: NewGame, network: str | None = None) -> Table:
    """`network` is the address that the request came from, which has a rate of its own."""
    rules = playable_rules(asked)
    if asked.side not in (None, "random", *rules.sides):
        raise Refusal("bad_side", _("The side must be one of: %(sides)s.") % {"sides": ", ".join(rules.sides)}, 400)
    own_side = asked.side if asked.side in rules.sides else secrets.choice(rules.sides)
    if player.is_pupil:
        _check_for_pupil(asked)
    source, opponent, invited = _opponent(player, asked.opponent)
    if opponent and opponent.is_computer:
        fair_play.check_not_in_play(rules, rules.format_position(rules.start()), player.pk)
    control = asked.clock.build_control() if asked.clock else None
    policy = Policy(forbidden=("chat",), watchers=player.group) if player.is_pupil else _policy(asked.legs, opponent)
    terms = Terms(source, asked.variant, rules, control, bool(asked.rated), policy, invited)
    if asked.rated:
        _check_rateable(player, opponent, terms)
    check_room(player)
    if invited:
        _check_challenge(player, invited)
        _CHALLENGES.spend(player.pk)
    # The player's rate comes first, so that a refused request is not counted against others at the same address.
    NEW_GAMES.spend(player.pk)
    if network is not None:
        _ADDRESS_GAMES.spend(network)
    return open_game(terms, {side: player if side == own_side else opponent for side in rules.sides})


def playable_rules(setup: Setup) -> AnyRules:
    rules = setup.build_rules()
    state = rules.start()
    while isinstance(turn := rules.turn(state), Choice) and turn.forced:
        state = rules.apply(state, turn.moves[0])
    if isinstance(turn, Outcome):
        raise Refusal("bad_position", _("The game is already over in that position."), 400)
    return rules


def _check_for_pupil(asked: NewGame) -> None:
    """The answer is the same whether or not a member has the name."""
    named = find_opponent(asked.opponent)
    if not (asked.opponent in ("friend", "local") or (named and named.is_computer)):
        raise Refusal("bad_opponent", _("A pupil plays classmates and the computer."), 403)
    if asked.rated or asked.legs not in (None, 1):
        raise Refusal("cannot_rate", _("A pupil plays single games, with no rating."), 403)


def _policy(legs: int | None, seated_opponent: Player | None) -> Policy:
    if legs in (None, 1):
        return Policy()
    if legs not in LEGS:
        raise Refusal("bad_legs", _("A match has 1 to %(most)d games.") % {"most": LEGS[-1]}, 400)
    if seated_opponent:
        raise Refusal("bad_legs", _("A match needs an invitation, or a challenge to a member."), 400)
    return Policy(legs=legs, forbidden=("rematch",))


def find_opponent(name: str) -> Player | None:
    """A member, or one of the computer's levels. A level's key has a dot where its name has a space."""
    return Player.objects.named(name.replace(".", " ")).filter(is_active=True).exclude(kind=Player.Kind.GUEST).first()


def _opponent(player: Player, name: str) -> tuple[Source, Player | None, Player | None]:
    """The game's source, who takes the other seat at once, and who is challenged to take it."""
    if name in ("friend", "local"):
        return (Source.LOCAL, player, None) if name == "local" else (Source.INVITATION, None, None)
    if (named := find_opponent(name)) is None:
        message = _("No member is called “%(name)s”. The opponent can also be friend, local or a computer's name.")
        raise Refusal("bad_opponent", message % {"name": name.strip()[:40]}, 400)
    if named == player:
        raise Refusal("bad_opponent", _("You cannot challenge yourself."), 400)
    if are_apart(player, named):
        raise kept_apart()
    return (Source.COMPUTER, named, None) if named.is_computer else (Source.CHALLENGE, None, named)


def _check_rateable(player: Player, opponent: Player | None, terms: Terms) -> None:
    computer = opponent if opponent and opponent.is_computer else None
    if not (player.is_member or computer):
        raise members_only()
    if opponent == player or terms.rules != get_variant(terms.variant).rules:
        message = _("A rated game is between two members or against the computer, by a variant's own rules.")
        raise Refusal("cannot_rate", message, 400)
    if computer:
        rated_computer_asked.send(Table, computer=computer, variant=terms.variant)


def unsaved_game(terms: Terms, **columns: Any) -> Game:
    rules, start, now = terms.rules, terms.rules.start(), timezone.now()
    return Game(
        source=terms.source,
        policy=terms.policy.as_json(),
        variant=terms.variant,
        switches=switches_to_store(terms.variant, rules),
        start_position=rules.format_position(start),
        start_turn=rules.side_to_move(start),
        custom=rules != get_variant(terms.variant).rules,
        rated=terms.rated,
        time_control=terms.control.as_json() if terms.control else None,
        is_correspondence=terms.control is not None and not terms.control.is_real_time,
        invited=terms.invited,
        turn_started_at=now,
        created_at=now,
        **columns,
    )


@transaction.atomic(savepoint=False)
def open_game(terms: Terms, players: Mapping[Side, Player | None]) -> Table:
    """How any feature makes a game. It checks no limits: they are the caller's business."""
    game = unsaved_game(terms, status=Status.PLAYING if all(players.values()) else Status.WAITING)
    facing = zip(players.items(), reversed(list(players.values())), strict=True)
    seats = [Seat(game=game, side=side, player=player, opponent=opponent) for (side, player), opponent in facing]
    table = Table(game, seats)
    table.set_state(terms.rules.start())
    if terms.control:
        table.set_clock(Clock.full(terms.control, terms.rules.sides))
    opening = record_opening(table) if table.is_playing else []
    schedule(table)
    game.save(force_insert=True)
    table.as_stored = statements.snapshot(game)
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(opening)
    announce(table)
    if table.is_playing:
        announce(table, game_started)
    elif terms.invited:
        challenge_made.send(Table, table=table, asker=next(filter(players.get, players)))
    return table


def join_game(game_id: str, player: Player) -> Table:
    """Joining a game of one's own changes nothing, so that nobody takes both seats by a second click."""

    def join(table: Table) -> None:
        now = timezone.now()
        check_visible(table, player.pk)
        expire_if_due(table, now)
        if table.sides_of(player.pk):
            return
        seat = next((seat for seat in table.seats.values() if seat.player_id is None), None)
        if seat is None:
            raise Refusal("seat_taken", _("Somebody else has taken the seat. You can watch."))
        if table.is_over:
            raise Refusal("game_over", _("This invitation is no longer open."))
        other = table.seats[table.other(Side(seat.side))]
        _check_welcome(table.game, other.player, player)
        check_room(player)
        seat.player, seat.seen_at, other.opponent = player, now, player
        table.game.status, table.game.turn_started_at = Status.PLAYING, now
        with storing(table, record_opening(table)):
            seat.save(update_fields=["player", "seen_at"])
            other.save(update_fields=["opponent"])
            game_accepted.send(Table, table=table, asker=Side(other.side))
            announce(table, game_started)

    return until_stored(game_id, join)


def _check_welcome(game: Game, inviter: Player | None, player: Player) -> None:
    if game.invited_id not in (None, player.pk):
        raise Refusal("seat_taken", _("This seat is kept for %(name)s.") % {"name": game.invited})
    if game.rated and not player.is_member:
        raise members_only()
    if inviter and are_apart(inviter, player):
        raise kept_apart()


def check_room(player: Player) -> None:
    if _is_full(player):
        message = _("You have %(most)d unfinished games. Finish one, or call one off, before you start another.")
        raise Refusal("too_many_games", message % {"most": MOST_OPEN_GAMES})


def check_opponents_room(opponent: Player) -> None:
    if _is_full(opponent):
        message = _("%(name)s has too many unfinished games to start another.")
        raise Refusal("too_many_games", message % {"name": opponent})


def _is_full(player: Player) -> bool:
    if not settings.RATE_LIMITS or player.is_computer:
        return False
    return player.seats.filter(game__deadline__isnull=False).values("game").distinct().count() >= MOST_OPEN_GAMES


def _check_challenge(player: Player, invited: Player) -> None:
    if not settings.RATE_LIMITS:
        return
    standing = invited.challenges.filter(status=Status.WAITING)
    if standing.filter(seats__player=player).count() >= MOST_CHALLENGES_FROM_ONE:
        message = _("%(name)s has yet to answer %(most)d challenges of yours.")
        raise Refusal("too_many_challenges", message % {"name": invited, "most": MOST_CHALLENGES_FROM_ONE})
    if standing.count() >= MOST_CHALLENGES:
        raise Refusal("too_many_challenges", _("%(name)s has too many challenges to answer.") % {"name": invited})
