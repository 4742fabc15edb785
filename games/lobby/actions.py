"""What a player can do in the lobby."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.blocks import are_apart
from accounts.models import Player
from accounts.refusal import Refusal, unauthorized
from games.live.messages import action_id_of, with_action_id
from games.lobby import matching, pairing, timings
from games.lobby.messages import AcceptAction, CancelAction, ConfirmAction, DismissAction, LobbyAction, SeekAction
from games.lobby.models import Placement, Seek, Visit, changing_lobby
from games.notices import outbox
from games.play.actions.creating import check_room
from games.play.refusals import members_only, refusal_for
from games.play.table import Table
from games.rules import RulesError, get_variant

_SEEKS = rates.Rate("seek", "30/minute")


def act(player_id: int | None, action: LobbyAction) -> None:
    player = Player.objects.filter(pk=player_id or 0, is_active=True).first()
    if player is None:
        raise unauthorized()
    if (action_id := action_id_of(action)) is None:
        _carry_out(player, action)
        return
    with changing_lobby():
        visit, _is_new = Visit.objects.get_or_create(player=player, defaults={"seen_at": timezone.now()})
        if action_id not in visit.action_ids:
            _carry_out(player, action)
            Visit.objects.filter(player=player).update(action_ids=with_action_id(visit.action_ids, action_id))


def _carry_out(player: Player, action: LobbyAction) -> None:
    match action:
        case SeekAction():
            seek(player, action)
        case CancelAction():
            cancel(player, action.seek)
        case AcceptAction():
            accept(player, action.seek)
        case ConfirmAction():
            confirm(player)
        case DismissAction():
            outbox.dismiss(player=player, pk=action.notice)


def seek(player: Player, asked: SeekAction) -> None:
    """Replaces the player's seek of the same kind, live or correspondence."""
    try:
        variants = [get_variant(key).key for key in dict.fromkeys(asked.variants)]
    except RulesError as error:
        raise refusal_for(error) from error
    controls = dict.fromkeys(clock.build_control() if clock else None for clock in asked.clocks)
    if asked.rated and not player.is_member:
        raise members_only()
    _SEEKS.spend(player.pk)
    # The limit on open games is checked now and not at pairing, so that an open seek can always be taken.
    check_room(player)
    is_live = any(control is None or control.is_real_time for control in controls)
    new = _new_seek(player, variants, [control and control.as_json() for control in controls], asked.rated, is_live)
    new.bots |= asked.bots
    with changing_lobby():
        player.seeks.filter(is_live=is_live).delete()
        new.save()
        outbox.announce_news(player.pk)


def _new_seek(player: Player, variants: list[str], clocks: list[Any], rated: bool | None, is_live: bool) -> Seek:
    now = timezone.now()
    return Seek(
        player=player,
        variants=variants,
        clocks=clocks,
        rated=rated if player.is_member else False,
        bots=player.is_bot,
        is_live=is_live,
        created_at=now,
        expires_at=now + timings.SEEK_LEASE if is_live else None,
    )


def cancel(player: Player, seek_id: int | None = None) -> None:
    with changing_lobby():
        (player.seeks.all() if seek_id is None else player.seeks.filter(pk=seek_id)).delete()


def accept(player: Player, seek_id: int) -> str | None:
    """Takes a seek on its owner's first choices, whatever the ratings. Returns the game's id, if it has started.

    Taking it a second time changes nothing.
    """
    _SEEKS.spend(player.pk)
    check_room(player)
    with changing_lobby():
        now = timezone.now()
        theirs = next(iter(matching.playable(matching.open_seeks(now).filter(pk=seek_id))), None)
        if theirs is None:
            made = Placement.objects.filter(seek_id=seek_id, game__seats__player=player).exclude(player=player).first()
            if made or player.seeks.filter(held_for__pk=seek_id).exists():
                return made.game_id if made else None
        if theirs is None or are_apart(player, theirs.player) or not theirs.welcomes(player):
            raise Refusal("seek_gone", _("That seek is no longer open."))
        if theirs.player == player:
            raise Refusal("own_seek", _("That seek is your own."))
        if theirs.rated and not player.is_member:
            raise members_only()
        ours = _new_seek(player, theirs.variants, theirs.clocks, theirs.rated, theirs.is_live)
        ours.bots = True  # To take a bot's seek is to ask for it.
        pair = pairing.agreements(*matching.candidates_of([theirs, ours], now))[0]
        outbox.announce_news(player.pk)
        return matching.start_or_hold([theirs, ours], pair, willing=player)


def confirm(player: Player) -> None:
    with changing_lobby():
        now = timezone.now()
        ours = player.seeks.filter(held_for__isnull=False).exclude(confirm_by__lte=now).order_by("stands_in").first()
        if ours is None or ours.held_for is None or are_apart(player, ours.held_for.player):
            raise Refusal("seek_gone", _("That opponent is no longer waiting."))
        if ours.held_for.confirm_by is not None:
            ours.confirm_by = None
            ours.save(update_fields=["confirm_by"])
            return
        seeks = sorted([ours, ours.held_for], key=lambda held: held.pk)
        matching.start_game(seeks, pairing.agreements(*matching.candidates_of(seeks, now))[0])


def withdraw(player: Player | None = None, guest: Player | None = None, **kwargs: Any) -> None:
    """For a player who is gone: closed, or merged into a member."""
    if gone := player or guest:
        cancel(gone)
        Visit.objects.filter(player=gone).delete()


def stop_seeking(table: Table, **kwargs: Any) -> None:
    """Cancels both players' live seeks when a real-time game between two people starts."""
    control = table.control
    if control and control.is_real_time and not (table.is_one_screen or table.has_computer):
        seeks = Seek.objects.filter(player__in=[seat.player_id for seat in table.seats.values()], is_live=True)
        if seeks.exists():
            with changing_lobby():
                seeks.delete()
