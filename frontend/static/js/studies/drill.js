import { movesOffTheBoard } from "../study/remarks.js";
import { childBy, wayTo } from "../study/tree.js";
import { gettext, words } from "../words.js";

/** @typedef {import("../study/tree.js").Node} Node */

const REPLY_MS = 700;

/** @type {(node: Node) => Node[]} */
const linesFrom = (node) => node.children.filter((child) => child.isSent);

/** @type {(node: Node) => Node[]} The moves that a pupil may find: those that the author has not marked as bad. */
function answersAt(node) {
  const good = linesFrom(node).filter((child) => !child.mark?.startsWith("?"));
  return good.length ? good : linesFrom(node).slice(0, 1);
}

/** Asks for one side's moves of a chapter. The other side plays any of its lines, at random. It has no DOM. */
export class Drill {
  #said = "";
  #isShown = false;
  #hasErred = false;
  #found = 0;
  #asked = 0;
  #round = 0;
  #start;
  #study;
  #side;
  #page;

  /**
   * @param {import("./chapter.js").Chapter} study
   * @param {string} side
   * @param {{scene(): import("../board/scene.js").Scene, finish(): void}} page
   */
  constructor(study, side, page) {
    this.#study = study;
    this.#side = side;
    this.#page = page;
    this.#start = linesFrom(study.node).length ? study.node : study.tree.nodes[0];
  }

  get mayMove() {
    return linesFrom(this.#study.node)[0]?.move?.side === this.#side;
  }

  get suggestion() {
    return this.#isShown ? answersAt(this.#study.node)[0]?.move?.move : undefined;
  }

  drop() {
    this.#round += 1;
  }

  begin() {
    [this.#found, this.#asked] = [0, 0];
    this.#reach(this.#start, this.#start.comment ?? "");
  }

  /** @type {(node: Node, said: string) => void} */
  #reach(node, said) {
    const round = ++this.#round;
    [this.#said, this.#isShown, this.#hasErred] = [said, false, false];
    this.#study.goTo(node);
    const lines = linesFrom(node);
    if (this.mayMove || !lines.length) return;
    const reply = lines[Math.floor(Math.random() * lines.length)];
    setTimeout(() => round === this.#round && this.#reach(reply, `${said}\n${reply.comment ?? ""}`.trim()), REPLY_MS);
  }

  /** @param {string} text */
  async attempt(text) {
    if (!this.mayMove) return;
    const [round, { node }] = [this.#round, this.#study];
    // The site knows every way to type a move, and why one is illegal.
    const { answer, problem } = childBy(node, text)
      ? { problem: "" }
      : await this.#study.ask("position", node, { moves: [...wayTo(node).moves, text] });
    if (round !== this.#round) return;
    if (problem) return this.#study.showProblem(problem);
    const move = answer?.last?.move ?? text;
    const tried = childBy(node, move);
    if (tried && answersAt(node).includes(tried)) {
      [this.#found, this.#asked] = [this.#found + Number(!this.#hasErred), this.#asked + 1];
      return this.#reach(tried, `${gettext("Yes, %(move)s.", { move })} ${tried.comment ?? ""}`);
    }
    this.#hasErred = true;
    this.#said = `${gettext("%(move)s is not the move. Try again.", { move })} ${tried?.comment ?? ""}`;
    this.#study.showProblem("");
  }

  /** @returns {import("../study/remarks.js").Remark} */
  remark() {
    const stop = { label: gettext("Stop"), run: () => this.#page.finish() };
    const { node } = this.#study;
    if (!linesFrom(node).length) {
      const score = gettext("At the first try: %(found)s of %(asked)s.", { found: this.#found, asked: this.#asked });
      const again = { label: gettext("Again"), run: () => this.begin() };
      return {
        headline: gettext("The line ends here"),
        tone: "right",
        texts: [this.#said, this.#asked ? score : gettext("This side had no move to find.")],
        answers: [again, ...this.#study.onwards, stop],
      };
    }
    const reveal = () => {
      [this.#isShown, this.#hasErred] = [true, true];
      this.#said = gettext("The move is %(move)s.", { move: this.suggestion ?? "" });
      this.#study.showProblem("");
    };
    const offTheBoard = movesOffTheBoard(this.#study, this.#page.scene(), (move) => this.attempt(move));
    return {
      headline: this.mayMove
        ? gettext("Find the move: %(side)s", { side: words.sides[this.#side] })
        : words.turns[node.turn],
      tone: "",
      texts: [this.#said, this.mayMove ? this.#page.scene().prompt : ""],
      answers: this.mayMove ? [...offTheBoard, { label: gettext("Show me"), run: reveal }, stop] : [stop],
    };
  }
}
