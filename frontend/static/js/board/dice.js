import { svg } from "../dom.js";

/** @typedef {{thrown: number[], left: number[], key?: number}} Dice A new `key` is a new throw, and tumbles in. */

// Each face's pips, as places on a 3x3 grid.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const SPACING = 1.75;

/** The dice, in the middle of the board. Those that are played lie dimmed. */
export class DiceLayer {
  element = svg("g", { "aria-hidden": "true" });
  #shown = "";
  #middle;

  /** @param {import("./layout.js").Layout} layout */
  constructor({ size }) {
    this.#middle = { x: size * 0.68, y: (size - 1) / 2 };
  }

  /** @param {Dice | undefined} dice */
  show(dice) {
    const { thrown = [], left = [], key } = dice ?? {};
    if (this.#shown !== `${key} ${thrown}`) {
      this.#shown = `${key} ${thrown}`;
      this.element.replaceChildren(...thrown.map((face, index) => this.#draw(face, index, key !== undefined)));
    }
    const unplayed = [...left];
    for (const [index, die] of [...this.element.children].entries()) {
      const at = unplayed.indexOf(thrown[index]);
      if (at >= 0) unplayed.splice(at, 1);
      die.classList.toggle("played", at < 0);
    }
  }

  /** @type {(face: number, index: number, tumbles: boolean) => SVGGElement} */
  #draw(face, index, tumbles) {
    const pips = [...PIPS[face]].map(Number).map((pip) => {
      return svg("circle", { cx: ((pip % 3) - 1) * 0.36, cy: (Math.floor(pip / 3) - 1) * 0.36, r: 0.125 });
    });
    const body = svg("rect", { x: -0.7, y: -0.7, width: 1.4, height: 1.4, rx: 0.24 });
    const transform = `translate(${this.#middle.x + (index - 1) * SPACING} ${this.#middle.y})`;
    return svg(
      "g",
      { class: "die", transform, "data-face": face },
      svg("g", { class: tumbles ? "tumbling" : "" }, body, ...pips),
    );
  }
}
