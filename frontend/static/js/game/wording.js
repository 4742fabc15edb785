// What the page says about the game.

import { browserSpeaksIt } from "../local-times.js";
import { gettext, placeName, shownName, words } from "../words.js";

/** @typedef {import("./play.js").Play} Play */

const SECONDS_IN = { day: 86400, hour: 3600, minute: 60 };

/** @param {Play} play */
export function headline(play) {
  const { outcome, turn, players } = play.state;
  const hasOneSide = play.ownSides.length === 1;
  if (play.state.paused) return gettext("Paused");
  if (!outcome) {
    if (!hasOneSide) return words.turns[turn];
    return play.isOwnTurn ? gettext("Your turn") : gettext("%(name)s to move", { name: shownName(players[turn]) });
  }
  if (outcome.reason === "aborted") return gettext("No game");
  if (outcome.reason === "annulled") return gettext("Annulled");
  if (outcome.reason === "unfinished") return gettext("Unfinished");
  if (!outcome.winner) return gettext("Draw");
  if (!hasOneSide) return words.wins[outcome.winner];
  return outcome.winner === play.side ? gettext("You win") : gettext("You lose");
}

/**
 * @param {Play} play
 * @param {Record<string, string>} goals
 */
export function detail(play, goals) {
  const { outcome, turn, players } = play.state;
  if (outcome?.reason === "resignation" && outcome.winner) {
    const loser = Object.keys(players).find((side) => side !== outcome.winner) ?? "";
    return gettext("%(side)s resigned.", { side: words.sides[loser] });
  }
  const isOfClass = Object.values(players).some((player) => player?.kind === "pupil");
  if (isOfClass && ["annulled", "adjudication"].includes(outcome?.reason ?? ""))
    return gettext("The teacher stopped the game.");
  if (outcome) return words.reasons[outcome.reason];
  if (play.state.paused === "umpire") return gettext("An umpire has stopped the clocks.");
  if (play.state.paused === "teacher") return gettext("The teacher has paused the class.");
  if (play.state.paused) return gettext("%(name)s is on holiday.", { name: shownName(players[turn]) });
  if (play.isOneScreen) return goals[turn];
  if (!play.isPlayer) return `${gettext("You are watching.")} ${words.sides[turn]}: ${goals[turn]}`;
  return `${words.sides[play.side]}: ${goals[play.side]}`;
}

/**
 * A move as a screen reader should say it.
 * @param {import("../types.js").Move} move
 * @param {import("../board/layout.js").Layout} layout
 */
export function spoken({ side, move, captures }, layout) {
  if (side === null) return gettext("The dice show %(dice)s.", { dice: move.replaceAll(",", ", ") });
  const [from, to] = layout.pointsOf(move, side).map(placeName);
  const values = { side: words.sides[side], move, from, to, captures: captures.join(", ") };
  if (!from) return gettext("%(side)s: %(move)s.", values);
  if (!to) return gettext("%(side)s: removes %(from)s.", values);
  return captures.length
    ? gettext("%(side)s: %(from)s to %(to)s, taking %(captures)s.", values)
    : gettext("%(side)s: %(from)s to %(to)s.", values);
}

/**
 * The passes that the server has just made. The player's own stays on show until they move again.
 * @param {Play} play
 */
export function passNews({ state, ownPass }) {
  if (state.status !== "playing") return [];
  const forced = [...ownPass, ...state.forced];
  return Object.keys(state.players).flatMap((side) => {
    const index = forced.findLastIndex((move) => move.side === side);
    if (index < 0) return [];
    const before = forced[index - 1];
    const dice = before?.side === null && index !== ownPass.length ? before.move.replaceAll(",", ", ") : "";
    const values = { side: words.sides[side], dice };
    return dice
      ? gettext("Last turn, %(side)s threw %(dice)s, could not move, and passed.", values)
      : gettext("Last turn, %(side)s could not play the dice that were left, and passed.", values);
  });
}

/** @param {Play} play */
export function repetitionWarning({ state, rules }) {
  if (state.repetitions < 2 || state.status !== "playing") return null;
  const values = {
    times: state.repetitions,
    limit: rules.repetition_limit ?? 0,
    side: words.sides[rules.repetition_loser ?? ""],
  };
  if (rules.repetition_loser === "mover")
    return gettext("This position has come up %(times)s times. Whoever makes it %(limit)s loses.", values);
  if (rules.repetition_loser === "opponent")
    return gettext("This position has come up %(times)s times. Whoever makes it %(limit)s wins.", values);
  return rules.repetition_loser
    ? gettext("This position has come up %(times)s times. At %(limit)s, the game is lost for: %(side)s.", values)
    : gettext("This position has come up %(times)s times. At %(limit)s, the game is drawn.", values);
}

/**
 * In the last game of a match, what the one who is behind must do.
 * @param {Play} play
 * @param {import("../types.js").LegPlace} [event]
 */
export function matchNews({ state, knownMoves, ownSides }, event) {
  if (!event || event.moves_to_beat === null || state.status !== "playing") return null;
  const [behind] = Object.keys(event.points).sort((one, other) => event.points[one] - event.points[other]);
  const sides = knownMoves.map(({ side }) => side);
  const made = sides.filter((side, index) => side === behind && sides[index - 1] !== side).length;
  const values = { name: shownName(state.players[behind]), moves: event.moves_to_beat, made };
  if (made > event.moves_to_beat || !event.moves_to_beat)
    return gettext("A win for %(name)s would now be too slow to take the match.", values);
  return ownSides.includes(behind)
    ? gettext("To take the match, win in under %(moves)s moves. You have made %(made)s.", values)
    : gettext("To take the match, %(name)s must win in under %(moves)s moves, and has made %(made)s.", values);
}

/** @param {string[]} legal The moves that could be typed, if any. */
export function typingPrompt([move]) {
  return move ? gettext("Type a move, like %(move)s", { move }) : gettext("Type a move");
}

/** @param {string} typed A move, in the rules' own spelling if it is two points. */
export function tidied(typed) {
  return typed
    .trim()
    .toLowerCase()
    .replace(/^([a-z]\d+)\W*([a-z]\d+)$/, "$1-$2");
}

/** @param {import("../types.js").Move} move */
export function withCaptures({ move, captures }) {
  return [move, ...captures.filter((point) => move !== `x${point}`)].join(" ×");
}

/**
 * @param {number} seconds Said in the largest unit that divides it.
 * @param {"long" | "narrow"} unitDisplay
 */
export function duration(seconds, unitDisplay = "long") {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, size]) => seconds % size === 0) ?? ["second", 1];
  if (!browserSpeaksIt()) return `${seconds / size} ${unit === "minute" ? "min" : unit[0]}`;
  return (seconds / size).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay });
}

/** @param {number} ms */
export function clockFace(ms) {
  const seconds = Math.floor(ms / 1000);
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  if (days) return gettext("%(days)sd %(hours)sh", { days, hours });
  if (hours) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${seconds < 10 ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}
