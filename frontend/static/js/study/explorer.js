import { find, html } from "../dom.js";
import { preference } from "../game/preference.js";
import { gettext, ngettext, shownName, words } from "../words.js";
import { chanceText, outcomeText } from "./wording.js";

/**
 * @typedef {import("./tree.js").Node} Node
 * @typedef {{move: string, games: number, wins: Record<string, number>, draws: number}} Played
 * @typedef {{id: string, players: Record<string, {name: string} | null>, outcome: import("../types.js").Outcome, played_on: string | null}} Example
 * @typedef {{games: number, moves: Played[], examples: Example[], book: {move: string, win_chance: number}[], indexing: boolean}} Explored
 */

const LEAST_LABELLED = 0.15; // A narrower share has no room for its figure.

/** The moves that were played in the position on show. It has one question out at a time. */
export class Explorer {
  #list = find("#explored", HTMLElement);
  #form = find("#explorer-filters", HTMLFormElement);
  /** @type {WeakMap<Node, Explored>} */
  #known = new WeakMap();
  #isAsking = false;
  /** @type {Node | null} */
  #shown = null;
  #isOn;
  #study;

  /**
   * @param {import("./study.js").Study} study
   * @param {string} place See `BestLines`.
   */
  constructor(study, place) {
    this.#study = study;
    const isChosen = preference("explorer-on", !place, `explorer-on:${place}`);
    this.#isOn = () => isChosen() && !find("#explorer", HTMLElement).hidden;
    find("#explorer-on", HTMLInputElement).addEventListener("change", () => this.#askAgain());
    this.#form.onchange = () => this.#askAgain();
    this.#form.onsubmit = (event) => event.preventDefault();
  }

  #askAgain() {
    [this.#known, this.#shown] = [new WeakMap(), null];
    this.show();
  }

  async show() {
    const [{ node }, known] = [this.#study, this.#known];
    if (!this.#isOn() || node === this.#shown || this.#isAsking) return;
    let [answer, problem] = [known.get(node), ""];
    if (!answer) {
      if (!this.#form.checkValidity())
        return this.#list.replaceChildren(gettext("Give years in full, and ratings in steps of 200."));
      // The last position's moves stay, so that nothing flickers, but cannot be played.
      this.#isAsking = true;
      this.#list.ariaBusy = "true";
      ({ answer, problem } = await this.#study.ask("explorer", node, this.#filters()));
      this.#isAsking = false;
      if (answer && !answer.indexing) known.set(node, answer);
    }
    this.#shown = node;
    if (node !== this.#study.node || known !== this.#known) {
      this.#shown = null;
      return void this.show();
    }
    this.#list.ariaBusy = null;
    this.#list.replaceChildren(...(answer ? this.#parts(answer, node) : [html("p", { className: "quiet" }, problem)]));
  }

  #filters() {
    const { value: source } = find("[name=source]", HTMLSelectElement, this.#form);
    for (const part of this.#form.querySelectorAll("[data-sources]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-sources")?.includes(source));
    }
    const filled = [...new FormData(this.#form)].filter(([, value]) => value);
    return Object.fromEntries(filled.map(([name, value]) => [name, name.includes("_") ? Number(value) : value]));
  }

  /** @type {(explored: Explored, node: Node) => HTMLElement[]} */
  #parts({ games, moves, examples, book, indexing }, node) {
    const { setup } = this.#study;
    const button = (/** @type {string} */ move) => {
      const onclick = () => node === this.#study.node && this.#study.play(move);
      return html("button", { type: "button", onclick }, move);
    };
    const sides = setup.sides.map((side) => words.sides[side]).join(" \u2013 ");
    const played = moves.map((each) => [button(each.move), String(each.games), shares(each, setup.sides)]);
    const advised = book.map((each) => [button(each.move), chanceText(each, setup)]);
    const count = games
      ? ngettext("%(n)s game reached this position.", "%(n)s games reached this position.", games)
      : gettext("No game here has reached this position.");
    return [
      ...table([gettext("Move"), gettext("Games"), sides], played),
      ...(moves.some(lacksResults)
        ? [html("p", { className: "quiet" }, gettext("The bars leave out games with no result."))]
        : []),
      ...table([gettext("The engine's book"), gettext("Its estimate")], advised),
      html("p", { className: "quiet" }, count, indexing ? ` ${gettext("Some games are still being counted.")}` : ""),
      ...examples.map(linkTo),
    ];
  }
}

/** @param {Played} played */
const lacksResults = ({ games, wins, draws }) => games > Object.values(wins).reduce((sum, count) => sum + count, draws);

/** @type {(headings: string[], rows: (HTMLElement | string)[][]) => HTMLElement[]} None if there are no rows. */
function table(headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  return rows.length ? [html("table", {}, html("thead", {}, head), html("tbody", {}, ...body))] : [];
}

/** @type {(played: Played, sides: string[]) => HTMLElement} */
function shares({ wins, draws }, [first, second]) {
  const counts = [wins[first], draws, wins[second]];
  const total = counts.reduce((sum, count) => sum + count);
  const shades = first === "white" ? ["", "drawn", "dark"] : ["dark", "drawn", ""];
  const parts = counts.map((count, index) => {
    const part = html("span", { className: shades[index] }, count / total >= LEAST_LABELLED ? String(count) : "");
    part.style.flex = String(count);
    return part;
  });
  const title = `${words.sides[first]}: ${counts[0]}. ${gettext("Draw")}: ${draws}. ${words.sides[second]}: ${counts[2]}.`;
  const bar = html("div", { className: "shares", title, ariaLabel: title, hidden: !total }, ...parts);
  bar.setAttribute("role", "img");
  return bar;
}

/** @param {Example} game */
function linkTo({ id, players, outcome, played_on }) {
  const [first, second] = Object.entries(players).map(([side, player]) => shownName(player) || words.sides[side]);
  const title = gettext("%(first)s against %(second)s", { first, second });
  const about = [outcomeText(outcome).split(". ")[0], played_on?.slice(0, 4)].filter(Boolean).join(", ");
  return html("a", { href: `/games/${id}/analysis`, className: "one-line" }, `${title} · ${about}`);
}
