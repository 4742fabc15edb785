import { svg } from "../dom.js";
import { SETTLE_MS } from "../new-controls.js";
import { Cells } from "./cells.js";
import { DiceLayer } from "./dice.js";
import { Layout } from "./layout.js";
import { drawArrow, drawMarks, drawRoute, drawShape } from "./marks.js";
import { MomentLayer } from "./moments.js";
import { PieceLayer } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { drawSurface } from "./surface.js";
import { meaningOfTap } from "./taps.js";

/**
 * @typedef {object} Picture
 * @property {import("./scene.js").Pieces} pieces
 * @property {import("../types.js").Marks} marks
 * @property {import("./dice.js").Dice} [dice]
 * @property {import("./moments.js").Moment[]} [moments]
 * @property {string[]} [arrow] From and to.
 * @property {string[]} [shapes] Each is a colour, and one point for a circle or two for an arrow.
 * @property {Set<string>} [liftable] The points whose pieces the player may pick up.
 * @property {string} [held] The point that is selected for the player, who can move no other.
 * @property {string[][]} [legal] The points of each legal move.
 */

/**
 * Draws any board from its points and lines. With `interactive` it sends the events `move` (from and to
 * as its detail, legal or not), `touch` (a point that could not be lifted) and `cancel`.
 */
export class GameBoard extends HTMLElement {
  /** @type {Picture} */
  #picture = { pieces: new Map(), marks: {} };
  /** @type {string | null} */
  #selected = null;
  /** @type {{layout: Layout, pieces: PieceLayer, dice: DiceLayer, moments: MomentLayer, cells?: Cells} | undefined} */
  #parts;
  #tapTimer = 0;
  #under = svg("g", { "aria-hidden": "true" });
  #over = svg("g", { "aria-hidden": "true" });

  connectedCallback() {
    if (this.#parts) return;
    const { layout: key = "", scene, marks = "{}", arrow = "", route = "" } = this.dataset;
    const layout = new Layout(key);
    const pieces = new PieceLayer(layout);
    const dice = new DiceLayer(layout);
    const moments = new MomentLayer(layout);
    const { surface, viewBox } = drawSurface(layout, this.classList.contains("plain"));
    const play = svg(
      "svg",
      { viewBox, class: "play", role: "none" },
      this.#under,
      moments.under,
      dice.element,
      pieces.element,
      this.#over,
      moments.over,
    );
    this.#parts = { layout, pieces, dice, moments };
    this.append(surface, play);
    if (this.hasAttribute("interactive")) {
      const input = this.#input(pieces);
      this.#parts.cells = new Cells(layout, input);
      const cells = svg("svg", { viewBox, class: "cells", role: "none" }, this.#parts.cells.element);
      followPointer(cells, layout, input);
      this.append(cells);
    }
    if (route) play.append(drawRoute(layout, route.split(" ")));
    if (!scene) return;
    const { pieces: men, dice: left = [] } = layout.read(JSON.parse(scene));
    const points = arrow.split(" ");
    const shown = { marks: JSON.parse(marks), arrow: points.length === 2 ? points : undefined };
    this.show({ pieces: men, dice: { thrown: left, left }, ...shown });
  }

  get layout() {
    if (!this.#parts) throw new Error("The board is not on the page");
    return this.#parts.layout;
  }

  /** @param {Picture} picture */
  show(picture) {
    // A held piece was selected for the player, so it must not stay selected in the next picture.
    if (this.#picture.held) this.#selected = null;
    const liftable = new Set([...(picture.liftable ?? [])].filter((point) => !this.layout.isTray(point)));
    this.#picture = { ...picture, liftable };
    this.#parts?.pieces.show(picture.pieces);
    this.#parts?.dice.show(picture.dice);
    this.#parts?.moments.show(picture.moments ?? []);
    this.classList.toggle("live", liftable.size > 0);
    this.#select(this.#selected && liftable.has(this.#selected) ? this.#selected : null);
  }

  /** @param {string | null} chosen */
  #select(chosen) {
    const point = this.#picture.held ?? chosen;
    this.#selected = point;
    if (!this.#parts) return;
    const { layout, cells } = this.#parts;
    const { pieces, arrow, shapes = [], legal = [], liftable = new Set() } = this.#picture;
    const target = legal.flatMap(([from, to]) => (from === point ? [to] : []));
    const given = this.#picture.marks;
    const all = { ...given, selected: point ? [point] : [], target: given.target ?? target };
    this.#under.replaceChildren(...drawMarks(layout, pieces, all, false));
    this.#over.replaceChildren(
      ...drawMarks(layout, pieces, all, true),
      ...shapes.map((shape) => drawShape(layout, pieces, shape)),
      ...(arrow ? [drawArrow(layout, pieces, arrow)] : []),
    );
    cells?.show(pieces, all, liftable);
  }

  /**
   * Whether a tap repeats one that has just been acted on. It would otherwise play a second die, or place a man
   * where the first tap removed one.
   * @param {string} point
   */
  #isSecondTap(point) {
    if (this.dataset.justTapped === point) return true;
    this.dataset.justTapped = point;
    clearTimeout(this.#tapTimer);
    this.#tapTimer = setTimeout(() => delete this.dataset.justTapped, SETTLE_MS);
    return false;
  }

  /**
   * @param {PieceLayer} pieces
   * @returns {import("./pointer.js").Input}
   */
  #input(pieces) {
    const canLift = (/** @type {string} */ point) => Boolean(this.#picture.liftable?.has(point));
    /** @type {(type: string, detail?: string[]) => void} */
    const send = (type, detail) => {
      this.#select(null);
      this.dispatchEvent(new CustomEvent(type, { detail }));
    };
    return {
      canLift,
      tap: (point, place) => {
        const [lifted, count] = [this.#selected, this.#picture.pieces.get(point)?.count ?? 0];
        const isOnPieces =
          place !== undefined && !this.layout.isTray(point) && this.layout.isOnPieces(point, count, place);
        const meaning = meaningOfTap(this.#picture, lifted, point, isOnPieces);
        if (meaning === "lift") {
          // A move to the point that was just tapped is then no double tap.
          delete this.dataset.justTapped;
          this.#select(point === lifted ? null : point);
        } else if (!this.#isSecondTap(point)) send(meaning, lifted && meaning === "move" ? [lifted, point] : [point]);
      },
      drag: (from, place) => {
        if (this.#selected !== from) this.#select(from);
        pieces.hold(from, place);
      },
      drop: (from, to) => {
        if (to && to !== from && canLift(from)) send("move", [from, to]);
        pieces.release(from);
      },
      cancel: () => send("cancel"),
    };
  }
}

customElements.define("game-board", GameBoard);
