import { GameBoard } from "../board/element.js";
import { find } from "../dom.js";
import { freePicture } from "../game/picture.js";
import { onSteps } from "../game/steps.js";
import { tidied, typingPrompt } from "../game/wording.js";
import { gettext } from "../words.js";
import { Explorer } from "./explorer.js";
import { BestLines } from "./lines.js";
import { remarkOn, showRemark } from "./remarks.js";
import { Suggestion } from "./suggestion.js";
import { pathTo } from "./tree.js";
import { Variations } from "./variations.js";

/**
 * @typedef {object} Trainer Asks the reader for moves, while the list of them is hidden.
 * @property {(move: string) => unknown} attempt
 * @property {() => import("./remarks.js").Remark} remark
 * @property {string | undefined} suggestion
 * @property {boolean} mayMove
 * @property {() => void} drop Ignores whatever is still on its way.
 *
 * @typedef {object} Pen Takes the taps on the board, to draw with.
 * @property {(point: string) => void} touch
 * @property {string[]} sketch The shapes of what is half drawn.
 * @property {string} prompt
 */

// Long enough for a second tap that was meant for the arrow too.
const SAME_GESTURE_MS = 1000;

/** The board and what stands beside it. Moves and steps change the study, and the page then has it all redrawn. */
export class Desk {
  /** @type {Pen | null} */
  pen = null;
  /** @type {Trainer | null} */
  #trainer = null;
  #board = find("#board", GameBoard);
  #arrowPlayedAt = -Infinity;
  #study;
  #variations;
  #bestLines;
  #explorer;

  /**
   * @param {import("./study.js").Study} study
   * @param {() => void} changed
   * @param {"" | "game" | "study"} place
   */
  constructor(study, changed, place) {
    this.#study = study;
    this.#variations = new Variations(study, this.#board.layout);
    this.#bestLines = new BestLines(study, changed, place);
    this.#explorer = new Explorer(study, place);
    const detail = (/** @type {Event} */ event) => /** @type {CustomEvent<string[]>} */ (event).detail;
    this.#board.addEventListener("move", (event) => this.#onMove(detail(event)));
    this.#board.addEventListener("touch", (event) => this.#onTouch(detail(event)[0]));
    find("#typed", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      const field = find("#typed input", HTMLInputElement);
      if (field.value.trim()) this.#choose(tidied(field.value));
      field.select();
    };
    onSteps((step) => this.#trainer || study.step(step));
  }

  get scene() {
    return this.#board.layout.read(this.#study.node.scene);
  }

  get isTraining() {
    return this.#trainer !== null;
  }

  /** @param {Trainer | null} trainer */
  train(trainer) {
    this.#trainer?.drop();
    this.#trainer = trainer;
    if (trainer) this.#board.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { node, problem, setup } = this.#study;
    this.#board.show(this.#picture());
    const remark = this.#trainer?.remark() ?? remarkOn(this.#study, this.scene);
    showRemark({ ...remark, texts: [problem, ...(this.pen ? [this.pen.prompt] : remark.texts)] });
    find(".desk", HTMLElement).classList.toggle("testing", this.isTraining);
    this.#variations.show();
    if (!this.#trainer) for (const panel of [this.#bestLines, this.#explorer]) panel.show();
    find("#typed input", HTMLInputElement).placeholder = typingPrompt(node.facts?.legal ?? []);
    const here = new URLSearchParams({ rules: "", ...setup.query, position: node.position, turn: node.turn });
    for (const anchor of document.querySelectorAll("a[data-here]")) {
      if (anchor instanceof HTMLAnchorElement) anchor.search = String(here);
    }
  }

  #picture() {
    const { node } = this.#study;
    const moves = pathTo(node).flatMap(({ move }) => move ?? []);
    const isOpen = this.#trainer?.mayMove ?? !this.pen;
    const plain = freePicture(moves, node.scene, node.turn, node.facts, this.#board.layout, isOpen);
    // The author's arrows would give a drill's answer away.
    const shapes = this.#trainer?.mayMove ? [] : [...(node.shapes ?? []), ...(this.pen?.sketch ?? [])];
    return { ...(this.#suggestion()?.over(plain) ?? plain), shapes };
  }

  #suggestion() {
    const [{ node }, { layout }] = [this.#study, this.#board];
    const judged = this.#trainer ? undefined : this.#study.judged(node);
    if (judged?.judgement && judged.best && node.parent) return new Suggestion(judged.best, node.parent, layout);
    const move = this.#trainer ? this.#trainer.suggestion : !this.pen && this.#bestLines.best;
    return move ? new Suggestion(move, node, layout) : null;
  }

  /** @type {(move: string, from?: import("./tree.js").Node) => void} */
  #choose(move, from) {
    if (this.#trainer) this.#trainer.attempt(move);
    else this.#study.play(move, from);
  }

  /** @param {Suggestion} arrow */
  #playArrow({ move, from }) {
    this.#arrowPlayedAt = performance.now();
    this.#choose(move, from);
  }

  /** @param {string[]} points */
  #onMove(points) {
    const [arrow, { pieces, held }, { node }] = [this.#suggestion(), this.scene, this.#study];
    if (arrow?.isFollowedBy(points, held)) return this.#playArrow(arrow);
    // The arrow's piece may be the only one of its side that can be lifted. Its other moves are tried from there too.
    const from = arrow && pieces.get(points[0])?.side !== node.turn ? arrow.from : node;
    this.#choose(this.#board.layout.moveOf(points, from.turn, from.facts?.legal ?? []), from);
  }

  /** @param {string} point */
  #onTouch(point) {
    if (this.pen) return this.pen.touch(point);
    const [arrow, { pieces, removing }, { node }] = [this.#suggestion(), this.scene, this.#study];
    if (performance.now() - this.#arrowPlayedAt < SAME_GESTURE_MS && !removing) return;
    const side = pieces.get(point)?.side;
    if (removing) this.#choose(this.#board.layout.moveOf([point], node.turn, node.facts?.legal ?? []));
    else if (arrow?.covers(point)) this.#playArrow(arrow);
    else if (side && side !== node.turn) this.#study.showProblem(gettext("It is the other side's turn."));
  }
}
