import { svg } from "../dom.js";

/** @typedef {import("./notation.js").Pieces} Pieces */

const TAKEN_MS = 650;

/** Draws the pieces, and lets them slide and fall from one position to the next. */
export class PieceLayer {
  element = svg("g", { "aria-hidden": "true" });
  /** @type {Map<string, SVGGElement>} */
  #drawn = new Map();
  #layout;

  /** @param {import("./layout.js").Layout} layout */
  constructor(layout) {
    this.#layout = layout;
  }

  /** @param {Pieces} pieces */
  show(pieces) {
    const gone = [...this.#drawn].filter(([point, piece]) => pieces.get(point) !== piece.dataset.kind);
    for (const [point] of gone) this.#drawn.delete(point);
    const spare = gone.map(([, piece]) => piece);
    for (const [point, kind] of pieces) {
      if (this.#drawn.has(point)) continue;
      // A piece that left one point and a like one on another are the same piece, moved.
      const index = spare.findIndex((piece) => piece.dataset.kind === kind);
      const piece = index < 0 ? this.#create(kind) : spare.splice(index, 1)[0];
      piece.dataset.at = point;
      this.#drawn.set(point, piece);
      this.release(point);
      if (index < 0) this.element.append(piece);
    }
    for (const piece of spare) {
      delete piece.dataset.at;
      piece.classList.add("taken");
      setTimeout(() => piece.remove(), TAKEN_MS);
    }
  }

  /**
   * Keeps a piece under the pointer.
   * @param {string} point
   * @param {{x: number, y: number}} place
   */
  hold(point, { x, y }) {
    const piece = this.#drawn.get(point);
    if (!piece) return;
    if (!piece.classList.contains("held")) this.element.append(piece);
    piece.classList.add("held");
    piece.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {string} point */
  release(point) {
    const piece = this.#drawn.get(point);
    if (!piece) return;
    const { x, y } = this.#layout.point(point);
    piece.classList.remove("held");
    piece.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {string} kind */
  #create(kind) {
    return svg("g", { class: "piece", "data-kind": kind }, svg("use", { href: `#piece-${kind}` }));
  }
}
