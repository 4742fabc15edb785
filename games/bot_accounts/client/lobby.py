"""Answers challenges, seeks, and starts a thread for each game."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Thread
from time import monotonic
from typing import Any

from games.bot_accounts.client.engines import Engines
from games.bot_accounts.client.playing import Seat
from games.bot_accounts.client.site import Refused, Site, Stopped
from games.bot_accounts.terms import BotTerms
from games.lobby.messages import ChallengeJson
from games.play.clock import TimeControl
from games.play.shapes import ClockJson

logger = logging.getLogger(__name__)

MOST_SLOW_GAMES = 10
_LOOK_EVERY_S = 3
_NEWS = ("challenges", "new_games", "notices")


@dataclass
class Bot:
    site: Site
    engines: Engines
    terms: BotTerms
    most_live_games: int
    movetime_ms: int | None = None
    seeks: ClockJson | None = None  # The clock with which it seeks games, if it does.
    _threads: dict[tuple[str, str], Thread] = field(default_factory=dict)

    def run(self) -> None:
        """Until the site's `stopping` is set. Raises Refused if the site no longer takes the token."""
        news: list[Any] = []
        looked_at = 0.0
        try:
            for message in self.site.listen("lobby", _LOOK_EVERY_S):
                latest = [message[name] for name in _NEWS] if message.get("type") == "lobby" else news
                if latest != news or monotonic() - looked_at >= _LOOK_EVERY_S:
                    news, looked_at = latest, monotonic()
                    self._look()
        except Stopped:
            return

    def _look(self) -> None:
        lobby = self.site.ask("lobby")
        for challenge in lobby["challenges"]:
            self._answer(challenge)
        games = self.site.ask("playing")
        self._threads = {seat: thread for seat, thread in self._threads.items() if thread.is_alive()}
        for game in games:
            if (seat := (game["game"], game["side"])) not in self._threads:
                self._threads[seat] = Thread(target=self._play, args=seat, daemon=True)
                self._threads[seat].start()
        if self.seeks:
            self._seek(lobby, has_room=sum(game["live"] for game in games) < self.most_live_games)

    def _answer(self, challenge: ChallengeJson) -> None:
        is_live = bool(challenge["clock"] and TimeControl(**challenge["clock"]).is_real_time)
        objection, route = self.terms.objection(challenge), f"games/{challenge['game']}"
        if not objection:
            running = sum(game["live"] == is_live for game in self.site.ask("playing"))
            objection = "it is busy" if running >= (self.most_live_games if is_live else MOST_SLOW_GAMES) else None
        try:
            self.site.ask(f"{route}/actions", {"type": "abort"}) if objection else self.site.ask(f"{route}/join", {})
        except Refused as refusal:
            logger.info("The challenge %s by %s is gone: %s", challenge["game"], challenge["by"], refusal)
        else:
            answer = f"declined, as {objection}" if objection else "accepted"
            logger.info("The challenge %s by %s is %s.", challenge["game"], challenge["by"], answer)

    def _seek(self, lobby: Mapping[str, Any], *, has_room: bool) -> None:
        if has_room and not lobby["own_seeks"]:
            seek = {"type": "seek", "variants": self.terms.variants, "clocks": [self.seeks], "rated": self.terms.rated}
            self.site.ask("lobby/actions", seek)
        elif lobby["own_seeks"] and not has_room:
            self.site.ask("lobby/actions", {"type": "cancel"})

    def _play(self, game_id: str, side: str) -> None:
        logger.info("Game %s: playing the %s, at %s/games/%s", game_id, side, self.site.url, game_id)
        try:
            Seat(self.site, self.engines, game_id, side, self.movetime_ms).play()
        except Refused as refusal:
            logger.warning("Game %s: %s", game_id, refusal)
        except Stopped:
            return
