// Lists the lobby's news for a player, as the bar at the foot of a page shows it. It has no DOM.

import { gettext, shownName } from "../words.js";

/**
 * @typedef {import("../types.js").LobbyNews} LobbyNews
 * @typedef {{id?: number, game: string | null, text: string, link: string | null}} GameNews A notice has an id.
 */

/**
 * The most pressing first, and nothing about the game whose page is at `path`.
 * @param {LobbyNews} news
 * @param {string} path
 * @returns {GameNews[]}
 */
export function gameNews({ notices, challenges, new_games }, path) {
  /** @type {(game: string, text: string) => GameNews} */
  const about = (game, text) => ({ game, text, link: pageOf(game) });
  return [
    ...new_games.filter(({ live }) => live).map(({ game }) => about(game, gettext("Your game has begun."))),
    ...notices,
    ...challenges.map(({ game, by, bot }) =>
      about(game, gettext("%(name)s challenges you.", { name: shownName({ name: by, bot }) })),
    ),
    ...new_games
      .filter(({ live }) => !live)
      .map(({ game }) => about(game, gettext("Your correspondence game has begun."))),
  ].filter(({ game }) => pageOf(game) !== path);
}

/**
 * Whether somebody has just begun to wait for the player, which deserves a sound.
 * @type {(news: LobbyNews, before: LobbyNews | null, path: string) => boolean}
 */
export function isUrgent(news, before, path) {
  const known = before?.notices.map(({ id }) => id);
  const hasArrived = known && news.notices.some(({ id, link }) => !known.includes(id) && link && link !== path);
  return Boolean((news.found && !before?.found) || hasArrived);
}

/**
 * The page of a game that has just begun, and that the player should be taken to.
 * @type {(news: LobbyNews, path: string) => string | undefined}
 */
export function liveGame({ new_games, notices }, path) {
  const games = [...new_games.filter(({ live }) => live), ...notices.filter(({ opens }) => opens)];
  return games.map(({ game }) => pageOf(game)).find((page) => page !== path);
}

/** @param {string | null} game */
function pageOf(game) {
  return `/games/${game}`;
}
