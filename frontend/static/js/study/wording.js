// What the analysis board says about chances and mistakes.

import { gettext, ngettext, words } from "../words.js";

/** @type {Record<string, {sign: string, name: string, counted(n: number): string}>} */
export const JUDGEMENTS = {
  blunder: { sign: "??", name: gettext("Blunder"), counted: (n) => ngettext("%(n)s blunder", "%(n)s blunders", n) },
  missed_win: {
    sign: "?",
    name: gettext("Missed win"),
    counted: (n) => ngettext("%(n)s missed win", "%(n)s missed wins", n),
  },
  mistake: { sign: "?", name: gettext("Mistake"), counted: (n) => ngettext("%(n)s mistake", "%(n)s mistakes", n) },
  inaccuracy: {
    sign: "?!",
    name: gettext("Inaccuracy"),
    counted: (n) => ngettext("%(n)s inaccuracy", "%(n)s inaccuracies", n),
  },
};

/**
 * Names whoever is ahead.
 * @param {{win_chance: number, ends_in?: number | null}} line
 * @param {string[]} sides
 */
export function chanceText({ win_chance, ends_in }, sides) {
  const side = words.sides[sides[win_chance >= 0.5 ? 0 : 1]];
  if (ends_in) return gettext("%(side)s: a win in %(moves)s", { side, moves: Math.ceil(ends_in / 2) });
  return `${side} ${Math.round(100 * Math.max(win_chance, 1 - win_chance))}%`;
}

/** @param {import("../types.js").JudgedMove[]} moves One side's. */
export function tally(moves) {
  const parts = Object.entries(JUDGEMENTS).flatMap(([kind, { counted }]) => {
    const n = moves.filter(({ judgement }) => judgement === kind).length;
    return n ? [counted(n)] : [];
  });
  return parts.join(", ") || gettext("no mistakes");
}

/** @param {import("../types.js").Outcome} outcome */
export function outcomeText({ winner, reason }) {
  const hasResult = !["aborted", "unfinished"].includes(reason);
  const result = winner ? words.wins[winner] : gettext("Draw");
  return `${hasResult ? `${result}. ` : ""}${words.reasons[reason]}`;
}
