"""The suite's share for notices: a player who waits for a reminder, and the checks of what was posted and sent."""

import asyncio
import time
from collections import Counter
from typing import NamedTuple

from tests.faults.ledger import Delivery

ABSENTEE = "Absentee"  # The one member with an address and a device.
_CHANNELS = ("mail", "push")
_TERMS = {"variant": "brandubh", "side": "attackers", "clock": {"days": 3}}
# A job is noted as done just after it has sent, and a server's connections come back a little after its database.
_MARGIN_S = 2
# Whether these are due depends on whether the player was connected just then.
_BY_PRESENCE = {"result", "turn", "low_time", "untimed_turn"}


class _Notice(NamedTuple):
    kind: str
    player: str
    about: str  # The id of a game, an event or a study.
    turn_id: int | None = None


def add_absentee(site):
    """Returns the token, by name."""

    def confirm_address():
        from allauth.account.models import EmailAddress

        from accounts.models import Player

        player = Player.objects.get(name=ABSENTEE)
        EmailAddress.objects.create(user=player, email="absentee@example.org", verified=True, primary=True)

    tokens = site.add_members(ABSENTEE)
    site.on_database(confirm_address)
    return tokens


class Inbox:
    """Notes the reminders that reach a mailbox and a device."""

    def __init__(self, mailbox, device, ledger):
        self._mailbox, self._device, self._ledger = mailbox, device, ledger
        self._letters_read = self._pushes_read = 0

    async def watch(self):
        while True:
            for letter in self._mailbox.letters[self._letters_read :]:
                self._letters_read += 1
                if "Your turn" in letter["Subject"]:
                    self._note("mail", letter.get_content())
            if len(self._device.posts) > self._pushes_read:
                for push in self._device.pushes[self._pushes_read :]:
                    self._pushes_read += 1
                    if push["kind"] == "turn":
                        self._note("push", push["link"])
            await asyncio.sleep(0.1)

    def _note(self, channel, text):
        game_id = text.partition("/games/")[2].split()[0]
        self._ledger.deliveries.append(Delivery(game_id, channel, time.time()))

    async def wait_for_a_reminder(self, club, random):
        """The absentee stays away from a slow game until reminded in both ways, and then plays it."""
        await club.members.ask_repeatably(ABSENTEE, "push/subscriptions", self._device.subscription, random)
        game = await club.invite(ABSENTEE, random.choice(club.names), _TERMS, random)
        self._ledger.reminders_due.append(game["id"])
        while not all(_arrivals(self._ledger, game["id"], channel) for channel in _CHANNELS):
            await asyncio.sleep(0.2)
        await club.play_short(game)


def _arrivals(ledger, game_id, channel):
    return [each.at for each in ledger.deliveries if (each.game_id, each.channel) == (game_id, channel)]


def reminders_sent(stored, ledger):
    """A server that is cut short just after it has sent one sends it again. Nothing else excuses a copy."""
    posted = Counter(notice["game_id"] for notice in stored["notices"] or () if notice["kind"] == "turn")
    for game_id in ledger.reminders_due:
        for channel in _CHANNELS:
            arrivals = _arrivals(ledger, game_id, channel)
            undisturbed = [at for at in arrivals[:-1] if not _is_disturbed(at, ledger)] + arrivals[-1:]
            if not 0 < len(undisturbed) <= posted[game_id]:
                yield f"{game_id}: {posted[game_id]} reminders were posted, and came by {channel} at {arrivals}"


def _is_disturbed(at, ledger):
    return any(start - _MARGIN_S < at < end + _MARGIN_S for start, end in ledger.disturbances)


def notices_posted_once(stored, ledger):
    if stored["notices"] is None:
        return
    posted, due = Counter(map(_identity, stored["notices"])), Counter(_due(stored, ledger))
    yield from (f"{identity}: it was not posted" for identity in due - posted)
    for identity in posted - due:
        if posted[identity] > 1 or identity.kind not in _BY_PRESENCE:
            yield f"{identity}: it was posted {posted[identity]} times, and was due {due[identity]}"


def _identity(notice):
    about = notice["game_id"] or notice["params"].get("event") or notice["params"].get("study")
    return _Notice(notice["kind"], notice["name"], about, notice["turn_id"])


def _due(stored, ledger):
    for game_id, game in stored["games"].items():
        if game["source"] == "invitation" and game["status"] != "waiting":
            yield _Notice("accepted", ledger.inviters.get(game_id), game_id)
    yield from (_Notice("turn", ABSENTEE, game_id, 0) for game_id in ledger.reminders_due)
    for key, study in stored["studies"].items():
        yield from (_Notice("made_author", name, key) for name in study["authors"] if name != study["owner_name"])
    for key, event in stored["events"].items():
        yield from (_Notice("event_over", entry["name"], key) for entry in event["entries"] if entry["place"])
        yield from _due_for_rounds(event)


def _due_for_rounds(event):
    """By correspondence, a player is told once of all the games of a stage. Otherwise of each game, and of a bye."""
    names, stages = {entry["id"]: entry["name"] for entry in event["entries"]}, set()
    for pairing in event["pairings"]:
        players = [names[entry] for entry in (pairing["first_id"], pairing["second_id"]) if entry]
        if not pairing["second_id"]:
            yield _Notice("round_begun", players[0], event["id"])
        elif event["is_correspondence"]:
            stages |= {(pairing["stage"], name) for name in players}
        else:
            for number, game_id in enumerate(pairing["games"]):
                kind = "next_game" if number or event["format"] == "arena" else "round_begun"
                yield from (_Notice(kind, name, game_id) for name in players)
    yield from (_Notice("round_begun", name, event["id"]) for _stage, name in stages)
