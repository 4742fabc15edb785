import { ask } from "../api.js";
import { Study } from "../study/study.js";
import { furthest, movesTo } from "../study/tree.js";
import { gettext } from "../words.js";
import { Outbox, randomId } from "./outbox.js";

/**
 * @typedef {import("../study/tree.js").Node} Node
 * @typedef {import("../types.js").Action} Action
 * @typedef {{id: string, version: number, start: import("../study/tree.js").Start, nodes: import("../study/tree.js").SentNode[]} & import("../study/tree.js").Notes} SentChapter
 *
 * @typedef {object} StudyNews
 * @property {"study"} type
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {{name: string}[]} authors
 * @property {{id: string, name: string, version: number}[]} chapters
 * @property {{name: string, chapter: string, path: string[]} | null} presenter
 */

const REFETCH_MS = 2000;

/**
 * A study's chapter. An author's change shows at once and goes into the outbox. Whenever that is empty, the tree
 * becomes the server's again, with what the others have done. It has no DOM.
 */
export class Chapter extends Study {
  /** A comment that the site refused, which its writer may want to copy. */
  unsaved = "";
  /** @type {{actions: Action[], path: string[]}[]} What undoes each change, and where that leads. */
  #undos = [];
  /** @type {string[] | null} Where to go once the tree has it. */
  #awaited = null;
  #editor = randomId().slice(0, 20);
  #edits = 0;
  #isFetching = false;
  #isStale = false;
  #version;
  #changed;

  /**
   * @param {import("../study/study.js").Setup & {study: StudyNews, chapter: SentChapter, viewer: string}} setup
   * @param {() => void} changed
   */
  constructor(setup, changed) {
    const { id, version, start, nodes, comment, shapes } = setup.chapter;
    super({ ...setup, start: { ...start, comment, shapes }, nodes, at: 0, isPlaced: true }, changed);
    this.id = id;
    this.news = setup.study;
    this.viewer = setup.viewer;
    this.#version = version;
    this.#changed = changed;
    this.outbox = new Outbox(this.news.id, this.viewer, {
      changed: () => {
        this.#catchUp();
        changed();
      },
      done: (news) => this.hear(news),
      refused: (action, problem) => {
        this.#isStale = true;
        if (action.type === "comment") this.unsaved = String(action.text);
        this.problem = problem;
      },
    });
    this.outbox.sendIn(0);
  }

  get isAuthor() {
    return this.news.authors.some(({ name }) => name === this.viewer);
  }

  /** @param {StudyNews} news */
  hear(news) {
    if (news.version <= this.news.version) return;
    this.news = news;
    this.#catchUp();
    this.#changed();
  }

  async #catchUp() {
    const newest = this.news.chapters.find(({ id }) => id === this.id)?.version ?? -1;
    const isBehind = newest > this.#version || (this.#isStale && newest >= 0);
    if (!isBehind || this.#isFetching || !this.outbox.isEmpty) return;
    const edits = this.#edits;
    this.#isFetching = true;
    const { answer } = await ask(`/api/v1/studies/${this.news.id}/chapters/${this.id}`);
    this.#isFetching = false;
    if (answer && edits === this.#edits) this.#become(answer);
    setTimeout(() => this.#catchUp(), answer ? 0 : REFETCH_MS);
  }

  /** @param {SentChapter} sent */
  #become({ version, nodes, comment, shapes }) {
    const path = this.#awaited ?? movesTo(this.node);
    [this.#version, this.#isStale, this.#awaited] = [version, false, null];
    // What a reader has tried for themselves stays.
    this.tree.become(nodes, (node) => !node.isSent);
    Object.assign(this.tree.nodes[0], { comment, shapes });
    const node = furthest(this.tree, path);
    if (node === this.node) this.#changed();
    else this.goTo(node);
  }

  /** @param {string[]} path Its last moves may still be on their way. */
  follow(path) {
    const node = furthest(this.tree, path);
    if (node !== this.node) this.goTo(node);
    this.#awaited = movesTo(node).length < path.length ? path : null;
  }

  /** @param {Node} node */
  goTo(node) {
    this.#awaited = null;
    return super.goTo(node);
  }

  /** @type {(node: Node, action: Action, undos: Action[], back?: Node) => void} */
  #edit(node, action, undos, back = node) {
    const place = { chapter: this.id, path: movesTo(node), editor: this.#editor };
    if (undos.length) this.#undos.push({ actions: undos.map((undo) => ({ ...place, ...undo })), path: movesTo(back) });
    this.#send({ ...place, ...action });
    this.tree.revision += 1;
    this.#changed();
  }

  /** @param {Action} action */
  #send(action) {
    this.#edits += 1;
    this.outbox.add(action);
  }

  /** @type {(from: Node, text: string) => Promise<Node | null>} */
  async after(from, text) {
    const node = await super.after(from, text);
    if (node && !node.isSent && this.isAuthor) {
      node.isSent = true;
      this.#edit(node, { type: "add_moves" }, [{ type: "cut", version: this.#version }], from);
    }
    return node;
  }

  /** @param {Node} node */
  isRecorded(node) {
    return !node.parent || (!this.isAuthor && Boolean(node.isSent));
  }

  cut() {
    const { node } = this;
    if (!this.isAuthor || !node.parent) return super.cut();
    const index = node.parent.children.indexOf(node);
    const gone = this.tree.cut(node);
    const nodes = gone.map(({ parent, move, comment = "", mark = "", shapes = [] }) => {
      return { parent: gone.indexOf(/** @type {Node} */ (parent)) + 1, move: move?.move, comment, mark, shapes };
    });
    const undos = [
      { type: "add_moves", path: movesTo(node.parent), nodes },
      { type: "place", index },
    ];
    this.goTo(node.parent);
    this.#edit(node, { type: "cut", version: this.#version }, undos);
  }

  /** The move at which the line on show leaves a more important one. */
  get #fork() {
    let { node } = this;
    while (node.parent?.children[0] === node) node = node.parent;
    return node.parent ? node : null;
  }

  promote() {
    const fork = this.#fork;
    if (!fork?.parent) return;
    const { children } = fork.parent;
    const index = children.indexOf(fork);
    children.unshift(...children.splice(index, 1));
    this.#edit(fork, { type: "place", index: 0 }, [{ type: "place", index }], this.node);
  }

  /** @param {string} text */
  setComment(text) {
    const [{ node }, last] = [this, this.#undos.at(-1)?.actions[0]];
    const was = node.comment ?? "";
    // All that is typed in one go is undone in one step.
    const isTypedOn =
      last?.type === "comment" && String(last.path) === String(movesTo(node)) && String(last.was).trim() === was.trim();
    if (isTypedOn) last.was = text;
    [node.comment, this.unsaved] = [text, ""];
    this.#edit(node, { type: "comment", text, was }, isTypedOn ? [] : [{ type: "comment", text: was, was: text }]);
  }

  /** @param {string} mark */
  setMark(mark) {
    const undo = { type: "mark", mark: this.node.mark ?? "" };
    this.node.mark = mark;
    this.#edit(this.node, { type: "mark", mark }, [undo]);
  }

  /** @param {string} shape Drawing one that is there takes it away. */
  toggleShape(shape) {
    const { shapes = [] } = this.node;
    const shown = !shapes.includes(shape);
    this.node.shapes = shown ? [...shapes, shape] : shapes.filter((each) => each !== shape);
    this.#edit(this.node, { type: "shape", shape, shown }, [{ type: "shape", shape, shown: !shown }]);
  }

  /** The site works out what is left, as others may have built on the change. */
  undo() {
    const undo = this.#undos.pop();
    if (!undo) return;
    for (const action of undo.actions) this.#send(action);
    this.follow(undo.path);
    this.#awaited = undo.path;
    this.#changed();
  }

  edits() {
    if (!this.isAuthor) return super.edits();
    return [
      ...super.edits(),
      ...(this.#fork ? [{ label: gettext("Promote"), run: () => this.promote() }] : []),
      ...(this.#undos.length ? [{ label: gettext("Undo"), run: () => this.undo() }] : []),
    ];
  }

  /** An author has it in the field below. */
  get comment() {
    if (this.unsaved) return `${gettext("This comment was not saved:")} ${this.unsaved}`;
    return this.isAuthor ? "" : this.node.comment;
  }
}
