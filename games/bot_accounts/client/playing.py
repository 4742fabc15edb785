"""Plays one game to its end."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any

from games.bot_accounts.client.engines import Engines
from games.bot_accounts.client.site import Refused, Site, Stopped
from games.engine.arena.player import Fault
from games.rules.tafl import ATTACKERS, DEFENDERS

logger = logging.getLogger(__name__)

_ATTEMPTS = 2  # For one move: once more after a restart.
_CHECK_EVERY_S = 20
_SLOW_MOVE_MS, _GRACE_S = 2_000, 10
_CLOCK_LETTERS = {DEFENDERS: "w", ATTACKERS: "b"}


@dataclass(frozen=True)
class Seat:
    site: Site
    engines: Engines
    game_id: str
    side: str
    movetime_ms: int | None  # For an engine that cannot manage a clock.

    def play(self) -> None:
        """The socket only says when to look. The move goes by HTTP, where the answer is its confirmation."""
        for message in self.site.listen(f"games/{self.game_id}", _CHECK_EVERY_S):
            is_state = message.get("type") == "state"
            if not message or (is_state and (self._is_due(message) or message["status"] == "over")):
                game = self.site.ask(f"games/{self.game_id}")
                if outcome := game["outcome"]:
                    result = {None: "no winner", self.side: "won"}.get(outcome["winner"], "lost")
                    logger.info("Game %s: %s (%s).", self.game_id, result, outcome["reason"])
                    return
                if self._is_due(game):
                    self._move(game)

    def _is_due(self, state: Mapping[str, Any]) -> bool:
        return bool(state["status"] == "playing" and state["turn"] == self.side and not state["paused"])

    def _move(self, game: Mapping[str, Any]) -> None:
        began = monotonic()
        if move := self._ask_engine(game):
            action = {"type": "move", "move": move, "think_ms": round(1000 * (monotonic() - began))}
        else:
            logger.error("Game %s: the engine failed twice on one move, so the bot resigns.", self.game_id)
            action = {"type": "resign", "action_id": f"resign-{game['turn_id']}"}
        try:
            self.site.ask(f"games/{self.game_id}/actions", action | {"turn_id": game["turn_id"]})
        except Refused as refusal:  # The game has ended, been paused or been taken back meanwhile.
            logger.info("Game %s: %s", self.game_id, refusal)

    def _ask_engine(self, game: Mapping[str, Any]) -> str | None:
        legal, began = {move.replace("-", ""): move for move in game["legal"]}, monotonic()
        with self.engines.borrowed() as engine:
            for _ in range(_ATTEMPTS):
                try:
                    engine.start()
                    answer = engine.best_move(game, *self._limits(game, round(1000 * (monotonic() - began))))
                    if move := legal.get(answer.lower().replace("-", "")):
                        return str(move)
                    raise Fault(f"played the illegal move {answer[:20]!r}")
                except Fault as fault:
                    engine.end()
                    if self.site.stopping.is_set():
                        raise Stopped from None
                    logger.warning("Game %s: the engine %s. Restarting it.", self.game_id, fault)
        return None

    def _limits(self, game: Mapping[str, Any], spent_ms: int) -> tuple[str, float]:
        """The arguments of `go`, and how many seconds to wait: little enough to leave time for a second try."""
        clock = game["clock"]
        if not clock or "days" in clock or clock.get("initial_s", 0) >= 24 * 60 * 60:
            movetime = self.movetime_ms or _SLOW_MOVE_MS
            return f"movetime {movetime}", movetime / 1000 + _GRACE_S
        times = {**game["remaining_ms"], self.side: max(game["remaining_ms"][self.side] - spent_ms, 1)}
        left = times[self.side]
        if self.movetime_ms or clock.keys() != {"initial_s", "increment_s"}:
            movetime = max(min(self.movetime_ms or _SLOW_MOVE_MS, left // 10), 1)
            return f"movetime {movetime}", min(movetime / 1000 + _GRACE_S, left / 2000)
        words = (f"{c}time {times[side]} {c}inc {1000 * clock['increment_s']}" for side, c in _CLOCK_LETTERS.items())
        return " ".join(words), left / 2000
