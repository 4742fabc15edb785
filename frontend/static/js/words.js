import { pageData } from "./dom.js";

/** @type {{gettext(text: string): string, ngettext(one: string, many: string, n: number): string}} Django's catalogue, which the page loads first. */
const catalogue = /** @type {any} */ (globalThis).django;

/** @type {Record<"sides" | "turns" | "wins" | "pieces" | "points" | "places" | "reasons", Record<string, string>> & {moments: Record<string, string[]>}} */
export const words = pageData("words");

/**
 * Translates a text, and fills in its `%(name)s` gaps.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function gettext(text, values = {}) {
  return catalogue.gettext(text).replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/** @type {(one: string, many: string, n: number) => string} Fills in `%(n)s`. */
export const ngettext = (one, many, n) => catalogue.ngettext(one, many, n).replace("%(n)s", String(n));

/** @param {string} point */
export const placeName = (point) => words.places[point] ?? point;

/** @type {(player?: {name: string, bot?: boolean} | null) => string} A bot is marked wherever its name shows. */
export function shownName(player) {
  return player?.bot ? gettext("%(name)s (bot)", { name: player.name }) : (player?.name ?? "");
}
