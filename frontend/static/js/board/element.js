import { svg } from "../dom.js";
import { Cells } from "./cells.js";
import { Layout } from "./layout.js";
import { drawArrow, drawMarks } from "./marks.js";
import { pointsOf, readPosition } from "./notation.js";
import { PieceLayer } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { drawSurface } from "./surface.js";

/**
 * @typedef {object} Picture
 * @property {import("./notation.js").Pieces} pieces
 * @property {import("../types.js").Marks} marks
 * @property {string} [arrow] A move.
 * @property {Set<string>} [liftable] The points whose pieces the player may pick up.
 * @property {string[]} [legal]
 */

/**
 * Draws any board from its points and lines. With `interactive` it sends the events `move` (the move
 * as its detail, legal or not), `touch` (a point that could not be lifted) and `cancel`.
 */
export class GameBoard extends HTMLElement {
  /** @type {Picture} */
  #picture = { pieces: new Map(), marks: {} };
  /** @type {string | null} */
  #selected = null;
  /** @type {{layout: Layout, pieces: PieceLayer, cells?: Cells} | undefined} */
  #parts;
  #under = svg("g", { "aria-hidden": "true" });
  #over = svg("g", { "aria-hidden": "true" });

  connectedCallback() {
    if (this.#parts) return;
    const { layout: key = "", position, marks = "{}", arrow } = this.dataset;
    const layout = new Layout(key);
    const pieces = new PieceLayer(layout);
    const { surface, viewBox } = drawSurface(layout, this.classList.contains("plain"));
    const play = svg("svg", { viewBox, class: "play", role: "none" }, this.#under, pieces.element, this.#over);
    this.#parts = { layout, pieces };
    if (this.hasAttribute("interactive")) {
      const hand = this.#hand(pieces);
      this.#parts.cells = new Cells(layout, hand);
      play.append(this.#parts.cells.element);
      followPointer(play, layout, hand);
    }
    this.append(surface, play);
    if (position) this.show({ pieces: readPosition(position), marks: JSON.parse(marks), arrow });
  }

  /** @param {string} point */
  has(point) {
    return Boolean(this.#parts?.layout.points.has(point));
  }

  /** @param {Picture} picture */
  show(picture) {
    this.#picture = picture;
    this.#parts?.pieces.show(picture.pieces);
    this.classList.toggle("live", Boolean(picture.liftable?.size));
    this.#select(this.#selected && picture.liftable?.has(this.#selected) ? this.#selected : null);
  }

  /** @param {string | null} point */
  #select(point) {
    this.#selected = point;
    if (!this.#parts) return;
    const { layout, cells } = this.#parts;
    const { pieces, arrow, legal = [], liftable = new Set() } = this.#picture;
    const target = legal.map(pointsOf).flatMap(([from, to]) => (from === point ? [to] : []));
    const given = this.#picture.marks;
    const all = { ...given, selected: point ? [point] : [], target: given.target ?? target };
    this.#under.replaceChildren(...drawMarks(layout, all, false));
    this.#over.replaceChildren(...drawMarks(layout, all, true), ...(arrow ? [drawArrow(layout, pointsOf(arrow))] : []));
    cells?.show(pieces, all, liftable);
  }

  /**
   * @param {PieceLayer} pieces
   * @returns {import("./pointer.js").Hand}
   */
  #hand(pieces) {
    const canLift = (/** @type {string} */ point) => Boolean(this.#picture.liftable?.has(point));
    /** @type {(type: string, detail?: string) => void} */
    const send = (type, detail) => {
      this.#select(null);
      this.dispatchEvent(new CustomEvent(type, { detail }));
    };
    return {
      canLift,
      tap: (point) => {
        if (canLift(point)) this.#select(point === this.#selected ? null : point);
        else if (this.#selected) send("move", `${this.#selected}-${point}`);
        else send("touch", point);
      },
      drag: (from, place) => {
        if (this.#selected !== from) this.#select(from);
        pieces.hold(from, place);
      },
      drop: (from, to) => {
        if (to && to !== from && canLift(from)) send("move", `${from}-${to}`);
        pieces.release(from);
      },
      cancel: () => send("cancel"),
    };
  }
}

customElements.define("game-board", GameBoard);
