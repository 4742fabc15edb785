import { find, html } from "../dom.js";
import { preference } from "../game/preference.js";
import { gettext } from "../words.js";
import { chanceText } from "./wording.js";

/** @typedef {import("./tree.js").Node} Node */

const LINES = 3;
const RETRY_MS = 3000;

/** The engine's best lines from the position on show. It has one question out at a time. */
export class BestLines {
  #list = find("#best-lines", HTMLOListElement);
  #isOn;
  /** @type {WeakMap<Node, import("../types.js").Line[] | string>} A text says why there are none. */
  #known = new WeakMap();
  #isAsking = false;
  /** @type {unknown} */
  #shown;
  #study;
  #changed;

  /**
   * @param {import("./study.js").Study} study
   * @param {() => void} changed
   * @param {string} place Each kind of page remembers for itself whether the engine is on. A plain board has none.
   */
  constructor(study, changed, place) {
    this.#study = study;
    this.#changed = changed;
    this.#isOn = preference("engine-on", !place, place ? `engine-on:${place}` : "engine-on");
    find("#engine-on", HTMLInputElement).addEventListener("change", changed);
  }

  /** The move that it would play. */
  get best() {
    const known = this.#isOn() && this.#known.get(this.#study.node);
    return Array.isArray(known) ? known[0]?.moves[0] : undefined;
  }

  show() {
    if (!this.#isOn()) return;
    const { node, setup } = this.#study;
    const known = this.#known.get(node) ?? gettext("Thinking…");
    if (!this.#known.has(node)) this.#ask(node);
    if (known === this.#shown) return;
    this.#shown = known;
    if (typeof known === "string") return this.#list.replaceChildren(html("li", { className: "quiet" }, known));
    const buttons = known.map((line) => {
      const onclick = () => this.#study.play(line.moves[0]);
      return html(
        "button",
        { type: "button", onclick },
        html("b", {}, chanceText(line, setup)),
        ` ${line.moves.join(" ")}`,
      );
    });
    this.#list.replaceChildren(...buttons.map((button) => html("li", {}, button)));
  }

  /** @param {Node} node */
  async #ask(node) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const { answer, problem, code, status } = await this.#study.ask("analysis", node, { lines: LINES });
    this.#isAsking = false;
    this.#known.set(node, answer?.lines.length ? answer.lines : problem || gettext("There is nothing to choose here."));
    // An engine that is starting or busy may be ready soon, and a game that people are playing moves on.
    if (!answer && status !== 400 && code !== "engine_failed") {
      setTimeout(() => {
        this.#known.delete(node);
        if (this.#study.node === node) this.#ask(node);
      }, RETRY_MS);
    }
    this.#changed();
  }
}
