import { find, html, setText } from "../dom.js";
import { playSound } from "../sound/player.js";
import { gettext, shownName, words } from "../words.js";
import { clockReading } from "./clock.js";

/** The two players, with their clocks. */
export class Seats {
  /** @type {import("../types.js").GameState["remaining_ms"]} */
  #remaining = null;
  #readAt = 0;
  /** @type {Set<string>} The sides that have been warned, until their time is ample again. */
  #warned = new Set();
  #play;
  #ratings;
  #seats;

  /**
   * @param {import("./play.js").Play} play
   * @param {import("../types.js").Setup} setup
   * @param {import("../board/layout.js").Layout} layout
   */
  constructor(play, { ratings, computer }, { kinds }) {
    this.#play = play;
    this.#ratings = ratings;
    const sides = Object.keys(play.state.players);
    const near = play.ownSides[0] ?? sides[0];
    this.#seats = sides.map((side) => ({
      side,
      element: find(side === near ? "#seat-near" : "#seat-far", HTMLElement),
    }));
    for (const { side, element } of this.#seats) {
      element.dataset.side = side;
      if (side === computer?.side) {
        const portrait = html("img", {
          className: "seat-portrait",
          src: computer.portrait,
          alt: "",
          title: computer.about,
        });
        find(".seat-who", HTMLElement, element).before(portrait);
      }
      find("use", SVGUseElement, element).setAttribute(
        "href",
        `#piece-${kinds.find((piece) => piece.side === side)?.kind}`,
      );
    }
    setInterval(() => this.#tick(), 100);
  }

  /**
   * The server's times are counted down with a monotonic timer, so a wrong system clock changes nothing.
   * @param {import("../types.js").GameState["remaining_ms"]} remaining
   */
  setClocks(remaining) {
    this.#remaining = remaining;
    this.#readAt = performance.now();
    this.#tick();
  }

  /** @param {Record<string, boolean>} present */
  show(present) {
    const { state, ownSides, isOneScreen } = this.#play;
    // Pupils have no profiles, and see nobody else's.
    const isOfClass = Object.values(state.players).some((player) => player?.kind === "pupil");
    const playing = state.status === "playing";
    for (const { side, element } of this.#seats) {
      const isOwn = ownSides.includes(side);
      const notes = [
        words.sides[side],
        isOwn && !isOneScreen && gettext("you"),
        playing && !isOwn && !present[side] && gettext("away"),
      ];
      const { name = "", kind, closed } = state.players[side] ?? {};
      const link = find(".seat-name", HTMLAnchorElement, element);
      if (kind === "imported" || closed || isOfClass) link.removeAttribute("href");
      else link.href = `/players/${encodeURIComponent(name)}`;
      setText(link, shownName(state.players[side]));
      setText(find(".seat-rating", HTMLElement, element), this.#rating(side));
      setText(find(".seat-side", HTMLElement, element), notes.filter(Boolean).join(" · "));
      element.classList.toggle("to-move", playing && state.turn === side);
    }
  }

  /** @param {string} side */
  #rating(side) {
    const rated = this.#play.state.rating_changes?.[side];
    if (!rated) return this.#ratings[side] ?? "";
    if (this.#play.state.players[side]?.kind === "computer") return String(rated.before);
    return `${rated.before} ${rated.change < 0 ? "\u2212" : "+"}${Math.abs(rated.change)}`;
  }

  /** @type {(side: string, isLow: boolean, isRunning: boolean) => void} */
  #warn(side, isLow, isRunning) {
    if (!isLow) this.#warned.delete(side);
    else if (isRunning && this.#play.ownSides.includes(side) && !this.#warned.has(side)) {
      this.#warned.add(side);
      playSound("lowTime");
    }
  }

  #tick() {
    if (!this.#remaining) return;
    for (const { side, element } of this.#seats) {
      const running = this.#play.state.running === side;
      const ms = Math.max(this.#remaining[side] - (running ? performance.now() - this.#readAt : 0), 0);
      const clock = find(".clock", HTMLElement, element);
      clock.hidden = false;
      clock.classList.toggle("running", running);
      const { face, note, isLow } = clockReading(this.#play.state, side, ms);
      clock.classList.toggle("low", isLow);
      this.#warn(side, isLow, running);
      setText(clock, face);
      setText(find(".clock-note", HTMLElement, element), note);
    }
  }
}
