"""Entering an event, resting and leaving, and who may."""

from collections.abc import Sequence

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import rates
from accounts.blocks import are_apart
from accounts.models import Player
from accounts.refusal import Refusal
from games.events import entrants, limits, notices
from games.events.actions.checks import bad, check_not_apart, check_not_over, check_playing, check_unstarted
from games.events.changes import Unchanged
from games.events.formats import FORMATS
from games.events.models import Entry, Event
from games.events.results import is_closing
from games.events.roles import Role
from games.live.messages import storable
from games.play.actions.creating import check_room
from games.play.refusals import members_only

_INVITATIONS = rates.Rate("invitation", "2000/hour")


def join(event: Event, role: Role, key: str | None) -> None:
    """Joining again changes nothing. In an arena, it also ends a rest."""
    entry = role.entry or Entry(event=event, player=role.player)
    if entry.state == Entry.State.PLAYING:
        raise Unchanged
    check_may_join(event, role, key)
    check_room(entry.player)
    if entry.state == Entry.State.INVITED:  # The order of the rows is the order of entering.
        entry.delete()
    entry.state, entry.no_shows = Entry.State.PLAYING, 0
    entry.save()
    if event.is_playing and entry.seed is None:
        entrants.seed(event, [entry])
    notices.dismiss(event, [entry.player_id], kind=notices.INVITED.name)


def check_may_join(event: Event, role: Role, key: str | None) -> None:
    """The visitor may be nobody yet, when a page asks whether to offer entry."""
    _check_entry_is_open(event)
    entry, player = role.entry, role.player
    if entry and entry.state == Entry.State.REMOVED:
        raise Refusal("removed", _("You have been removed from this event."), 403)
    if event.rated and not (player and player.is_member):
        raise members_only()
    if entry and entry.seed:
        return
    if not (entry or role.is_official):
        if player and player.is_bot:
            raise Refusal("not_invited", _("A bot can enter an event only if it is invited."), 403)
        _check_welcome(event, key)
    if player and event.organiser and event.organiser.is_active and are_apart(player, event.organiser):
        raise Refusal("blocked", _("You cannot enter this organiser's events."), 403)
    taken = event.entries.filter(state=Entry.State.PLAYING) if event.is_open else event.entries.exclude(seed=None)
    if taken.count() >= (most := FORMATS[event.format].most):
        raise Refusal("event_full", _("The event is full. Its format has room for %(most)d.") % {"most": most})


def _check_entry_is_open(event: Event) -> None:
    if not event.is_arena:
        check_unstarted(event)
    check_not_over(event)
    if is_closing(event):
        raise Refusal("event_over", _("The arena's time is up."))


def _check_welcome(event: Event, key: str | None) -> None:
    if event.access == Event.Access.INVITATION:
        raise Refusal("not_invited", _("Only players who are invited can enter this event."), 403)
    if event.access == Event.Access.LINK and not constant_time_compare(storable(key or ""), event.entry_key):
        raise Refusal("not_invited", _("To enter this event you need its link. Ask the organiser for it."), 403)


def leave(event: Event, entry: Entry | None) -> None:
    """Leaving again changes nothing. For somebody who is only invited, it declines."""
    if entry is None or entry.state in (Entry.State.WITHDRAWN, Entry.State.REMOVED):
        raise Unchanged
    check_not_over(event)
    if entry.seed:
        entrants.put_out(event, entry, Entry.State.WITHDRAWN, "withdraw")
    elif entry.is_in and event.access == Event.Access.INVITATION:
        entry.state = Entry.State.INVITED  # They may change their mind.
        entry.save()
    else:
        entry.delete()
    notices.dismiss(event, [entry.player_id])


def rest(event: Event, entry: Entry | None) -> None:
    check_playing(event)
    if not (event.is_arena and entry and entry.is_in):
        raise Refusal("cannot_rest", _("Only a player in an arena can take a break."))
    entry.state = Entry.State.PAUSED
    entry.save()


def invite(event: Event, official: Player, players: Sequence[Player], field: str) -> None:
    """It also lets back in somebody who was removed before they had played."""
    _check_entry_is_open(event)
    event.entries.filter(player__in=players, state=Entry.State.REMOVED, seed=None).delete()
    known = set(event.entries.values_list("player", flat=True))
    new = [player for player in dict.fromkeys(players) if player.pk not in known]
    for player in new:
        check_not_apart(field, official, player)
        if event.rated and not player.is_member:
            raise bad(field, _("%(name)s is a guest, and a rated event is for members.") % {"name": player})
    if event.entries.filter(state=Entry.State.INVITED).count() + len(new) > limits.MOST_INVITED:
        raise bad(field, _("An event has at most %(most)d open invitations.") % {"most": limits.MOST_INVITED})
    _INVITATIONS.spend(official.pk, cost=len(new))
    Entry.objects.bulk_create(Entry(event=event, player=player, state=Entry.State.INVITED) for player in new)
    notices.tell(notices.INVITED, event, [player.pk for player in new if player != official])
