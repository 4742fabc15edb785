import { ask } from "../api.js";
import { gettext } from "../words.js";
import { childBy, pathTo, Tree, wayTo } from "./tree.js";

/**
 * @typedef {import("./tree.js").Node} Node
 *
 * @typedef {object} StudiedGame
 * @property {string} id
 * @property {number} ply
 * @property {import("../types.js").Outcome} outcome
 * @property {string[]} ownSides
 * @property {import("../types.js").Review} review
 *
 * @typedef {object} Setup What the page starts with.
 * @property {Record<string, string>} query Of a link to the start.
 * @property {Record<string, unknown>} rules
 * @property {string[]} sides
 * @property {import("./tree.js").Start} start
 * @property {import("./tree.js").SentNode[]} nodes
 * @property {number} [recorded] How many of the nodes belong to the game: its moves, and then its record's variations.
 * @property {number} at
 * @property {boolean} isPlaced The link says where to open.
 * @property {boolean} isFitted The chances were fitted to real games, so they can be shown as percentages.
 * @property {string} address
 * @property {StudiedGame | null} game
 */

/** The tree, the place in it, and the questions that the server answers about them. It has no DOM. */
export class Study {
  /** Why the last thing that was tried did not work. */
  problem = "";
  /** @type {Node[][]} What each deletion took. */
  #cuts = [];
  #changed;

  /**
   * @param {Setup} setup
   * @param {() => void} changed
   */
  constructor(setup, changed) {
    this.setup = setup;
    this.game = setup.game;
    this.tree = new Tree(setup.start, setup.nodes);
    this.node = this.tree.nodes[setup.at];
    /** The link or the reader has chosen the position on show, so a review leaves it there. */
    this.isPlaced = setup.isPlaced;
    this.#changed = changed;
  }

  /** Shows the first position, or a review that has just come in: at its turning point. */
  open() {
    const { game, setup, tree, isPlaced } = this;
    const ply = game && !isPlaced && turningPoint(game.review.moves, setup.sides[0], game.outcome.winner);
    return this.#show(ply ? tree.nodes[ply] : this.node);
  }

  /** The side that the reader would take against the computer: their own, or the one whose move they tried. */
  get ownSide() {
    if (this.game?.ownSides.length === 1) return this.game.ownSides[0];
    const tried = this.game && pathTo(this.node).find((node) => !this.isPlayed(node) && node.move?.side);
    return tried?.move?.side ?? this.node.turn;
  }

  /** @param {Node} node */
  isPlayed(node) {
    return node.id <= (this.game?.ply ?? 0);
  }

  /** @param {Node} node */
  isRecorded(node) {
    return node.id <= (this.setup.recorded ?? this.game?.ply ?? 0);
  }

  /** @type {(node: Node) => import("../types.js").JudgedMove | undefined} */
  judged(node) {
    return this.isPlayed(node) ? this.game?.review.moves[node.id - 1] : undefined;
  }

  /** @type {(route: string, node: Node, more?: object) => ReturnType<typeof ask>} */
  ask(route, node, more) {
    const { query, rules } = this.setup;
    return ask(`/api/v1/${route}`, { variant: query.variant, rules, ...wayTo(node), ...more });
  }

  /** @param {Node} node */
  goTo(node) {
    this.isPlaced = true;
    return this.#show(node);
  }

  /** @param {Node} node */
  async #show(node) {
    this.node = node;
    this.problem = "";
    this.#changed();
    const problem = await this.#loadFacts(node);
    if (this.node === node && !this.problem) this.showProblem(problem);
  }

  /** @type {(node: Node) => Promise<string>} Gives the problem, if there was one. */
  async #loadFacts(node) {
    if (node.facts) return "";
    const { answer, problem } = await this.ask("position", node);
    node.facts ??= answer;
    return problem;
  }

  /** @param {string} step */
  step(step) {
    let { node } = this;
    if (step === "first") node = this.tree.nodes[0];
    if (step === "back") node = node.parent ?? node;
    if (step === "on") node = this.#next(node) ?? node;
    for (let next = this.#next(node); step === "last" && next; next = this.#next(next)) node = next;
    this.goTo(node);
  }

  /**
   * A game ends where it ended, whatever has been tried after that.
   * @param {Node} node
   */
  #next(node) {
    return this.game?.ply && node.id === this.game.ply && node !== this.node ? undefined : node.children.at(0);
  }

  /**
   * The node after a move, which is made if it is new. Null if the move is refused.
   * @param {Node} from
   * @param {string} text
   * @returns {Promise<Node | null>}
   */
  async after(from, text) {
    const child = childBy(from, text);
    if (child) return child;
    const [factsProblem, { answer, problem }] = await Promise.all([
      this.#loadFacts(from),
      this.ask("position", from, { moves: [...wayTo(from).moves, text] }),
    ]);
    if (factsProblem || problem) this.showProblem(factsProblem || problem);
    if (!answer || !from.facts || this.tree.nodes[from.id] !== from) return null;
    // The answer's `last` passes over throws and passes.
    const thrown = from.facts.turn === "chance" && { side: null, move: String(answer.scene.dice) };
    const passed = from.facts.legal[0] === "pass" && { side: from.turn, move: "pass" };
    const move = { captures: [], ...(thrown || passed || answer.last) };
    const { position, scene, to_move: turn } = answer;
    const node = childBy(from, move.move) ?? this.tree.add(from, { ...move, position }, turn, scene);
    node.facts ??= answer;
    return node;
  }

  /** @type {(move: string, from?: Node) => Promise<void>} */
  async play(move, from = this.node) {
    const asked = this.node;
    const node = await this.after(from, move);
    if (node && this.node === asked) await this.goTo(node);
  }

  /** Takes back the move on show, and all that follows it. */
  cut() {
    const { parent } = this.node;
    if (!parent || this.isRecorded(this.node)) return;
    this.#cuts.push(this.tree.cut(this.node));
    this.goTo(parent);
  }

  /** @returns {import("../notice-area.js").Answer[]} The buttons that change the tree. */
  edits() {
    return [
      ...(this.isRecorded(this.node) ? [] : [{ label: gettext("Delete move"), run: () => this.cut() }]),
      ...(this.canUndoCut ? [{ label: gettext("Undo delete"), run: () => this.undoCut() }] : []),
    ];
  }

  /** What to show of the comment on the position. */
  get comment() {
    return this.node.comment;
  }

  get canUndoCut() {
    return this.#cuts.length > 0;
  }

  undoCut() {
    const gone = this.#cuts.pop();
    if (gone) this.goTo(this.tree.restore(gone));
  }

  /** @param {string} problem */
  showProblem(problem) {
    this.problem = problem;
    this.#changed();
  }
}

/**
 * Where a game turned: the mistake that lost the most chances. The loser's mistakes come first.
 * @param {import("../types.js").JudgedMove[]} moves
 * @param {string} first The side whose chances the review gives.
 * @param {string | null} winner
 * @returns {number | null} The move's number, or null if none was faulted.
 */
export function turningPoint(moves, first, winner) {
  const faults = moves.flatMap(({ judgement, side, best_line, win_chance }, index) => {
    if (!judgement || !best_line) return [];
    return [{ ply: index + 1, side, cost: (best_line.win_chance - win_chance) * (side === first ? 1 : -1) }];
  });
  const losers = faults.filter(({ side }) => side !== winner);
  const [worst] = (losers.length ? losers : faults).sort((one, other) => other.cost - one.cost || other.ply - one.ply);
  return worst?.ply ?? null;
}
