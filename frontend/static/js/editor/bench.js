// The board on which pieces are placed, moved and removed. Any arrangement is allowed: the server judges it.

import { GameBoard } from "../board/element.js";
import { find, setText } from "../dom.js";
import { gettext, words } from "../words.js";
import { dragFromTools, dragOffBoard } from "./dragging.js";

/** @typedef {import("../families/family.js").Pieces} Pieces */

/** @type {Record<string, string>} */
const LETTERS = { attacker: "t", defender: "T", king: "K" };
/** @type {Record<string, string>} */
const KEYS = { a: "attacker", d: "defender", k: "king", delete: "remove", backspace: "remove" };

export class Bench {
  #stage = find("#stage", HTMLElement);
  #tools = find("#tools", HTMLElement);
  #board = find("#board", GameBoard);
  /** @type {Pieces} */
  #pieces = new Map();
  #look = "";
  #onEdit;

  /** @param {(position: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#tools.addEventListener("change", () => this.#draw());
    this.#stage.addEventListener("keydown", (event) => {
      const tool = KEYS[event.key.toLowerCase()];
      if (!tool || event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof SVGElement)) return;
      event.preventDefault();
      this.#put(event.target.dataset.point ?? "", tool);
    });
    dragFromTools(this.#tools, (point, kind) => this.#put(point, kind));
    dragOffBoard(this.#stage, (point) => this.#put(point, "remove"));
  }

  /** Rank 1 first, which is the order of the layout's points. */
  get position() {
    const { points, size } = this.#board.layout;
    const squares = [...points.keys()].map((point) => LETTERS[this.#pieces.get(point)?.kind ?? ""] ?? ".");
    const ranks = Array.from({ length: size }, (_, rank) => squares.slice(rank * size, (rank + 1) * size).join(""));
    return `/${ranks.join("/")}/`.replace(/\.+/g, (run) => String(run.length));
  }

  /** @param {string} position One that the server has read. */
  show(position) {
    this.#pieces = this.#board.layout.read(position, "").pieces;
    this.#draw();
  }

  /**
   * Takes the empty board that these switches ask for.
   * @param {Record<string, unknown>} switches
   */
  carve({ escape: exits, throne, corners }) {
    const look = JSON.stringify([exits, throne, corners]);
    if (look === this.#look) return;
    this.#look = look;
    const board = Object.assign(new GameBoard(), { id: "board" });
    board.toggleAttribute("interactive");
    board.dataset.layout = find(`[data-look='${look}']`, HTMLElement).dataset.layout;
    board.addEventListener("move", (event) => this.#move(/** @type {CustomEvent} */ (event).detail));
    board.addEventListener("touch", (event) => this.#touch(/** @type {CustomEvent} */ (event).detail));
    this.#board.replaceWith(board);
    this.#board = board;
    this.#draw();
  }

  clear() {
    this.#edit(new Map(), gettext("The board is empty."));
  }

  get #tool() {
    return find(":checked", HTMLInputElement, this.#tools).value;
  }

  #draw() {
    const liftable = new Set(this.#tool === "move" ? this.#pieces.keys() : []);
    this.#board.show({ pieces: this.#pieces, marks: {}, liftable });
  }

  /** @param {string[]} points */
  #touch([point]) {
    if (this.#tool !== "move") this.#put(point, this.#pieces.get(point)?.kind === this.#tool ? "remove" : this.#tool);
  }

  /**
   * Two pieces change places, so that a slip loses neither.
   * @param {string[]} points
   */
  #move([from, to]) {
    const other = { [from]: to, [to]: from };
    const pieces = new Map([...this.#pieces].map(([point, piece]) => [other[point] ?? point, piece]));
    this.#edit(pieces, gettext("Moved from %(from)s to %(to)s.", { from, to }));
  }

  /**
   * @param {string} point
   * @param {string} tool A kind of piece, or `remove`.
   */
  #put(point, tool) {
    // Placing the king again moves him.
    const stays = (/** @type {string} */ at, /** @type {string} */ kind) =>
      at !== point && !(kind === "king" && tool === "king");
    const pieces = new Map([...this.#pieces].filter(([at, { kind }]) => stays(at, kind)));
    if (tool === "remove") return this.#edit(pieces, gettext("%(point)s is empty.", { point }));
    pieces.set(point, { kind: tool, count: 1 });
    this.#edit(pieces, gettext("%(point)s: %(piece)s.", { point, piece: words.pieces[tool] }));
  }

  /**
   * @param {Pieces} pieces
   * @param {string} news
   */
  #edit(pieces, news) {
    this.#pieces = pieces;
    this.#draw();
    setText(find("#announcer", HTMLElement), news);
    this.#onEdit(this.position);
  }
}
