import { ask } from "../api.js";
import { find, html, setText } from "../dom.js";
import { gettext, ngettext, words } from "../words.js";
import { Graph } from "./graph.js";
import { pathTo } from "./tree.js";
import { tally } from "./wording.js";

const POLL_MS = 600;

/** A game's review: the button that asks for it, its progress, and then what it found. */
export class ReviewPanel {
  /** @type {Graph | null} */
  #graph = null;
  /** @type {{status: string, starting?: boolean} | undefined} */
  #engine;
  #study;
  #game;
  #actions;

  /**
   * @param {import("./study.js").Study} study
   * @param {import("./study.js").StudiedGame} game
   * @param {{changed(): void, view(ply: number): void, retry(side: string): void}} actions
   */
  constructor(study, game, actions) {
    this.#study = study;
    this.#game = game;
    this.#actions = actions;
    if (this.#isAwaited) setTimeout(() => this.#poll(), POLL_MS);
  }

  get #isAwaited() {
    return ["queued", "running"].includes(this.#game.review.status);
  }

  async #poll() {
    const { answer, status } = await ask(`/api/v1/games/${this.#game.id}/review`);
    if (status === 404) return location.reload();
    this.#engine = answer?.done === this.#game.review.done ? (await ask("/api/v1/engine")).answer : undefined;
    this.#game.review = answer ?? this.#game.review;
    if (this.#game.review.status === "done") this.#study.open();
    else this.#actions.changed();
    if (this.#isAwaited) setTimeout(() => this.#poll(), POLL_MS);
  }

  show() {
    const { review } = this.#game;
    const part = (/** @type {string} */ selector) => find(`#review ${selector}`, HTMLElement);
    part("form").hidden = !["none", "failed"].includes(review.status);
    part("#failed").hidden = review.status !== "failed";
    part("#waiting").hidden = !this.#isAwaited;
    part("#findings").hidden = review.status !== "done";
    setText(part("label"), this.#progressText());
    Object.assign(part("progress"), { max: review.total, value: review.done });
    if (review.status !== "done") return;
    if (!this.#graph) {
      this.#graph = new Graph(review, this.#study.setup, this.#actions.view);
      part("#tallies").append(...this.#study.setup.sides.map((side) => this.#tally(side)));
      this.#showNovelty(part("#novelty"));
    }
    this.#graph.show(pathTo(this.#study.node).findLast((node) => this.#study.isPlayed(node))?.id ?? 0);
  }

  /** @param {HTMLElement} line */
  async #showNovelty(line) {
    const { answer } = await ask(`/api/v1/games/${this.#game.id}/novelty`);
    if (!answer) return;
    const { number, move, games } = answer;
    if (number === null) return line.append(gettext("The opening kept to known paths."));
    const onclick = () => this.#actions.view(number);
    const others = ngettext("%(n)s other game came this far.", "%(n)s other games came this far.", games);
    const said = gettext("It left known paths with %(move)s.", { move });
    line.append(html("button", { type: "button", className: "link", onclick }, said), games ? ` ${others}` : "");
  }

  #progressText() {
    const { status, starting } = this.#engine ?? {};
    if (status === "compiling") return gettext("The engine is compiling, as it does once. That takes a minute or so.");
    if (starting) return gettext("The engine is starting.");
    if (status === "absent") return gettext("Waiting for an engine to run on this site.");
    const { done, total } = this.#game.review;
    return gettext("The engine is judging the moves: %(done)s of %(total)s", { done, total });
  }

  /** @param {string} side */
  #tally(side) {
    const { review, ownSides } = this.#game;
    const moves = review.moves.filter((move) => move.side === side);
    const row = html(
      "p",
      {},
      html("span", {}, html("b", {}, `${words.sides[side]}: `), tally(moves, this.#study.setup.isFitted)),
    );
    if (moves.some(({ judgement }) => judgement) && (ownSides.includes(side) || !ownSides.length)) {
      const ariaLabel = ownSides.length === 1 ? null : gettext("Try again: %(side)s", { side: words.sides[side] });
      const properties = { ariaLabel, className: "primary", onclick: () => this.#actions.retry(side) };
      row.append(html("button", { type: "button", ...properties }, gettext("Try again")));
    }
    return row;
  }
}
