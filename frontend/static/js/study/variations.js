import { find, html } from "../dom.js";
import { spoken, withCaptures } from "../game/wording.js";
import { verdictOn } from "./wording.js";

/** @typedef {import("./tree.js").Node} Node */

const LONGEST_QUOTE = 120; // The whole comment shows with its position.

/** @param {string} comment */
function shortened(comment) {
  const letters = [...comment];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : comment;
}

/** The list of moves, with each variation set in below the move that it replaces. */
export class Variations {
  #list = find("#tree", HTMLElement);
  /** @type {Map<Node, HTMLButtonElement>} */
  #buttons = new Map();
  #built = "";
  /** @type {Node | null} */
  #shown = null;
  #study;
  #layout;

  /**
   * @param {import("./study.js").Study} study
   * @param {import("../board/layout.js").Layout} layout
   */
  constructor(study, layout) {
    this.#study = study;
    this.#layout = layout;
  }

  show() {
    const { tree, node, game } = this.#study;
    const hadFocus = this.#list.contains(document.activeElement);
    const wanted = `${tree.revision} ${game?.review.status}`;
    if (wanted === this.#built && node === this.#shown) return;
    if (wanted !== this.#built) {
      this.#buttons.clear();
      this.#list.replaceChildren(...this.#line(tree.nodes[0].children));
    }
    [this.#built, this.#shown] = [wanted, node];
    // One tab stop: the arrow keys do the rest.
    const current = this.#buttons.get(node) ?? this.#buttons.get(tree.nodes[1]);
    for (const [each, button] of this.#buttons) {
      button.ariaCurrent = each === node ? "step" : null;
      button.tabIndex = button === current ? 0 : -1;
    }
    if (hadFocus) current?.focus({ preventScroll: true });
    this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }

  /**
   * @param {Node[]} choices The line's first move, and those tried instead of it.
   * @returns {HTMLElement[]}
   */
  #line(choices) {
    const parts = [];
    let isFresh = true;
    for (let nodes = choices; nodes.length; ) {
      const [node, ...others] = nodes;
      parts.push(
        this.#button(node, isFresh),
        ...(node.comment ? [html("q", {}, shortened(node.comment))] : []),
        ...others.map((other) => html("div", {}, ...this.#line([other]))),
      );
      isFresh = others.length > 0 || Boolean(node.comment);
      nodes = node.children;
      // What follows a game's last move was never played.
      if (node.id === this.#study.game?.ply)
        return [...parts, ...nodes.map((n) => html("div", {}, ...this.#line([n])))];
    }
    return parts;
  }

  /**
   * @param {Node} node
   * @param {boolean} isFresh It starts a row, so it needs its number.
   */
  #button(node, isFresh) {
    const move = /** @type {import("../types.js").Move} */ (node.move);
    const judged = this.#study.judged(node);
    const judgement = judged?.judgement;
    const { sign = "", name = "" } = (judged && verdictOn(judged, this.#study.setup.isFitted)) ?? {};
    const properties = {
      title: `${spoken(move, this.#layout)} ${name}`,
      className: move.side ? (judgement ?? "") : "throw",
    };
    const onclick = () => this.#study.goTo(node);
    const button = html("button", { type: "button", ...properties, onclick }, withCaptures(move) + (node.mark || sign));
    const opensRow = node.turns % 2 === 1 && node.turns !== node.parent?.turns;
    if (opensRow || isFresh) button.dataset.number = `${Math.ceil(node.turns / 2)}${opensRow ? "." : "…"}`;
    this.#buttons.set(node, button);
    return button;
  }
}
