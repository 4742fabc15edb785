import { Connection } from "../connection.js";
import { playSound } from "../sounds.js";
import { gettext } from "../words.js";

/**
 * @typedef {import("../types.js").LobbyNews} LobbyNews
 * @typedef {import("../noticeboard.js").Notice} Notice
 */

/** The player's line to the lobby. While it is open their seek stays open, whatever page they are on. */
export class LobbyLine {
  /** @type {LobbyNews | null} */
  news = null;
  #connection;
  #leaving = false;

  /** @param {() => void} onNews */
  constructor(onNews) {
    this.#connection = new Connection("lobby", {
      greeting: "lobby",
      onMessage: (message) => {
        if (message.type !== "lobby") return;
        if (message.found && !this.news?.found) playSound("end");
        this.news = message;
        // The clock for the first move is short, so the page does not ask.
        const live = message.new_games.find((game) => game.live);
        if (live) this.open(live.game);
        else onNews();
      },
    });
    this.#connection.open();
  }

  /** @param {string} game */
  open(game) {
    if (!this.#leaving) location.assign(`/games/${game}`);
    this.#leaving = true;
  }

  /** @returns {Notice | null} */
  get foundNotice() {
    if (!this.news?.found) return null;
    const answers = [
      { label: gettext("Play now"), run: () => this.#connection.send({ type: "confirm" }) },
      { label: gettext("Not now"), run: () => this.#stopLooking() },
    ];
    return { text: gettext("An opponent is waiting!"), answers };
  }

  /** @returns {Notice | null} */
  get seekingNotice() {
    if (!this.news?.own_seeks.some((seek) => seek.live)) return null;
    const answers = [{ label: gettext("Stop looking"), run: () => this.#stopLooking() }];
    return { text: gettext("Looking for an opponent…"), answers };
  }

  /** @returns {Notice | null} */
  get waitingNotice() {
    const isElsewhere = (/** @type {{game: string}} */ { game }) => !location.pathname.endsWith(game);
    const challenge = this.news?.challenges.find(isElsewhere);
    const game = (challenge ?? this.news?.new_games.find(isElsewhere))?.game;
    if (!game) return null;
    const text = challenge
      ? gettext("%(name)s challenges you.", { name: challenge.by })
      : gettext("Your correspondence game has begun.");
    return { text, answers: [{ label: gettext("Open"), run: () => this.open(game) }] };
  }

  #stopLooking() {
    const seek = this.news?.own_seeks.find(({ live }) => live);
    if (seek) this.#connection.send({ type: "cancel", seek: seek.id });
  }
}
