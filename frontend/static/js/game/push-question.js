import { hindrance, isOn, switchOn } from "../push/device.js";
import { recall, remember } from "../storage.js";
import { gettext } from "../words.js";

const ASK_AGAIN_AFTER_MS = 30 * 24 * 60 * 60 * 1000;
// With no clock, the opponent may be about to answer.
const UNTIMED_WAIT_MS = 30_000;

/** Offers notifications in a slow game, once the player has moved or taken their seat, and is left waiting. */
export class PushQuestion {
  #movedAt = Infinity;
  #play;
  #isCorrespondence;
  #say;

  /**
   * @param {import("./play.js").Play} play
   * @param {boolean} isCorrespondence
   * @param {(text: string) => void} say
   */
  constructor(play, isCorrespondence, say) {
    this.#play = play;
    this.#isCorrespondence = isCorrespondence;
    this.#say = say;
    if (play.isPlayer && !play.hasMoved) this.noteMove();
  }

  noteMove() {
    this.#movedAt = performance.now();
  }

  /** @returns {import("../notice-area.js").Notice | null} */
  get notice() {
    const { state, isOwnTurn, opponent } = this.#play;
    const waitMs = this.#isCorrespondence ? 0 : state.clock ? Infinity : UNTIMED_WAIT_MS;
    const isWaiting = state.status === "playing" && !isOwnTurn && performance.now() - this.#movedAt >= waitMs;
    if (!isWaiting || opponent?.kind === "computer" || opponent?.kind === "pupil" || hindrance() || isOn()) return null;
    if (Date.now() - recall("push-declined-at", 0) < ASK_AGAIN_AFTER_MS) return null;
    const answers = [
      { label: gettext("Notify me"), run: () => this.#accept() },
      { label: gettext("Not now"), run: () => this.#decline() },
    ];
    return { text: gettext("Hear when it is your turn?"), answers };
  }

  async #accept() {
    this.#movedAt = Infinity;
    this.#say((await switchOn()) || gettext("This device will tell you when it is your turn."));
  }

  #decline() {
    remember("push-declined-at", Date.now());
    this.#say(gettext("You can switch notifications on under Settings."));
  }
}
