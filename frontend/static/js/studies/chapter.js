import { ask } from "../api.js";
import { Study } from "../study/study.js";
import { furthest, movesTo, pathTo } from "../study/tree.js";
import { gettext } from "../words.js";
import { Outbox, randomId } from "./outbox.js";

/**
 * @typedef {import("../study/tree.js").Node} Node
 * @typedef {import("../types.js").Action} Action
 * @typedef {{id: string, version: number, start: import("../study/tree.js").Start, nodes: import("../study/tree.js").SentNode[]} & import("../study/tree.js").Notes} SentChapter
 *
 * @typedef {object} Undo
 * @property {Action[]} actions For the site.
 * @property {() => Node} here Undoes it in this page's tree, and gives the node to show.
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
const WRITING_MS = 10_000; // For so long after a key, its writer counts as being in the middle of a comment.

/**
 * A study's chapter. An author's change shows at once and goes into the outbox. Whenever that is empty, the tree
 * becomes the server's again, with what the others have done. It has no DOM.
 */
export class Chapter extends Study {
  /** @type {Map<string, string>} Comments that the site refused, by their moves. Their writer may want to copy them. */
  #unsaved = new Map();
  /** @type {Undo[]} */
  #undos = [];
  /** @type {string[] | null} One that the site may keep for another author's sake. */
  #undoneMove = null;
  /** @type {{node: Node, at: number} | null} */
  #written = null;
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
        if (action.type === "comment") this.#unsaved.set(String(action.path), String(action.text));
        this.problem = problem;
      },
    });
    if (this.isAuthor) this.outbox.sendIn(0);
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
    if (!isBehind || this.#isFetching || (this.isAuthor && !this.outbox.isEmpty)) return;
    const edits = this.#edits;
    this.#isFetching = true;
    const { answer } = await ask(`/api/v1/studies/${this.news.id}/chapters/${this.id}`);
    this.#isFetching = false;
    if (answer && edits === this.#edits) this.#become(answer);
    setTimeout(() => this.#catchUp(), answer ? 0 : REFETCH_MS);
  }

  /** @param {SentChapter} sent */
  #become({ version, nodes, comment, shapes }) {
    const [before, path, undone] = [this.node, this.#awaited ?? movesTo(this.node), this.#undoneMove];
    const isOwnDoing = this.#awaited !== null;
    [this.#version, this.#isStale, this.#awaited, this.#undoneMove] = [version, false, null, null];
    // What a reader has tried for themselves stays.
    this.tree.become(nodes, (node) => !node.isSent || (pathTo(before).includes(node) && this.#isWritingOn(before)));
    Object.assign(this.tree.nodes[0], { comment, shapes });
    if (this.#isWritingOn(before) && !has(nodes, movesTo(before))) {
      // Another author has deleted the move in the middle of a sentence. A comment brings it back.
      this.#edit(before, { type: "comment", text: before.comment, was: "" });
    }
    const node = furthest(this.tree, path);
    if (node !== before) this.goTo(node);
    if (node !== before && !isOwnDoing) this.problem = gettext("Another author has deleted the move that you were at.");
    if (undone && has(nodes, undone)) this.problem = gettext("The move stays, as another author has built on it.");
    this.#changed();
  }

  /** @param {Node} node */
  #isWritingOn(node) {
    return this.#written?.node === node && performance.now() - this.#written.at < WRITING_MS;
  }

  /** @param {string[]} path Its last moves may still be on their way. */
  follow(path) {
    const node = furthest(this.tree, path);
    if (node !== this.node) this.goTo(node);
    this.#awaited = movesTo(node).length < path.length ? path : null;
  }

  /** @param {Node} node */
  goTo(node) {
    [this.#awaited, this.#written] = [null, null];
    return super.goTo(node);
  }

  /** @type {(node: Node, action: Action, undo?: Undo) => void} Sends a change that has been made to the tree here. */
  #edit(node, action, undo) {
    const place = { chapter: this.id, path: movesTo(node), editor: this.#editor };
    if (undo) this.#undos.push({ ...undo, actions: undo.actions.map((each) => ({ ...place, ...each })) });
    this.#send([{ ...place, ...action }]);
  }

  /** @param {Action[]} actions */
  #send(actions) {
    this.#edits += 1;
    for (const action of actions) this.outbox.add(action);
    this.tree.revision += 1;
    this.#changed();
  }

  /** @type {(from: Node, text: string) => Promise<Node | null>} */
  async after(from, text) {
    const node = await super.after(from, text);
    if (!node || node.isSent || !this.isAuthor) return node;
    node.isSent = true;
    const here = () => {
      this.#undoneMove = movesTo(node);
      if (from.children.includes(node)) this.tree.cut(node);
      return from;
    };
    this.#edit(node, { type: "add_moves" }, { actions: [{ type: "cut", version: this.#version }], here });
    return node;
  }

  /** @param {Node} node */
  isRecorded(node) {
    return !node.parent || (!this.isAuthor && Boolean(node.isSent));
  }

  cut() {
    const { node } = this;
    const above = node.parent;
    if (!this.isAuthor || !above) return super.cut();
    const index = above.children.indexOf(node);
    const branch = [node];
    for (const each of branch) branch.push(...each.children);
    const gone = this.tree.cut(node);
    const nodes = branch.map(({ parent, move, comment = "", mark = "", shapes = [] }) => {
      return { parent: branch.indexOf(/** @type {Node} */ (parent)) + 1, move: move?.move, comment, mark, shapes };
    });
    const actions = [
      { type: "add_moves", path: movesTo(above), nodes },
      { type: "place", index },
    ];
    const here = () => (this.tree.nodes.includes(above) ? this.tree.restore(gone) : node);
    this.goTo(above);
    this.#edit(node, { type: "cut", version: this.#version }, { actions, here });
  }

  /** The move at which the line on show leaves a more important one. */
  get #fork() {
    let { node } = this;
    while (node.parent?.children[0] === node) node = node.parent;
    return node.parent ? node : null;
  }

  promote() {
    const [fork, { node }] = [this.#fork, this];
    const parent = fork?.parent;
    if (!parent) return;
    /** @param {number} index */
    const place = (index) => {
      if (parent.children.includes(fork))
        parent.children.splice(index, 0, ...parent.children.splice(parent.children.indexOf(fork), 1));
      return node;
    };
    const index = parent.children.indexOf(fork);
    place(0);
    this.#edit(fork, { type: "place", index: 0 }, { actions: [{ type: "place", index }], here: () => place(index) });
  }

  /** @type {(text: string, was: string) => void} `was` is what the writer saw, which others may have changed since. */
  setComment(text, was) {
    const [{ node }, last] = [this, this.#undos.at(-1)?.actions[0]];
    // All that is typed in one go is undone in one step.
    const isTypedOn =
      last?.type === "comment" && String(last.path) === String(movesTo(node)) && String(last.was).trim() === was.trim();
    if (isTypedOn) last.was = text;
    [node.comment, this.#written] = [text, { node, at: performance.now() }];
    const undo = {
      actions: [{ type: "comment", text: was, was: text }],
      here: () => Object.assign(node, { comment: was }),
    };
    this.#edit(node, { type: "comment", text, was }, isTypedOn ? undefined : undo);
  }

  /** @param {string} mark */
  setMark(mark) {
    const { node } = this;
    const was = node.mark ?? "";
    node.mark = mark;
    const undo = { actions: [{ type: "mark", mark: was, was: mark }], here: () => Object.assign(node, { mark: was }) };
    this.#edit(node, { type: "mark", mark }, undo);
  }

  /** @param {string} shape Drawing one that is there takes it away. */
  toggleShape(shape) {
    const { node } = this;
    const { shapes = [] } = node;
    const shown = !shapes.includes(shape);
    node.shapes = shown ? [...shapes, shape] : shapes.filter((each) => each !== shape);
    const undo = { actions: [{ type: "shape", shape, shown: !shown }], here: () => Object.assign(node, { shapes }) };
    this.#edit(node, { type: "shape", shape, shown }, undo);
  }

  /** It shows at once. The site then works out what is left, as others may have built on the change. */
  undo() {
    const undo = this.#undos.pop();
    if (!undo) return;
    const path = movesTo(undo.here());
    this.goTo(furthest(this.tree, path));
    this.#awaited = path;
    this.#send(undo.actions);
  }

  /** @returns {import("../notice-area.js").Answer[]} A button for the next chapter, if there is one. */
  get onwards() {
    const { id, chapters } = this.news;
    const next = chapters[chapters.findIndex((each) => each.id === this.id) + 1];
    return next ? [{ label: gettext("Next chapter"), run: () => location.assign(`/studies/${id}/${next.id}`) }] : [];
  }

  edits() {
    if (!this.isAuthor) return [...super.edits(), ...(this.node.children.length ? [] : this.onwards)];
    return [
      ...super.edits(),
      ...(this.#fork ? [{ label: gettext("Promote"), run: () => this.promote() }] : []),
      ...(this.#undos.length ? [{ label: gettext("Undo"), run: () => this.undo() }] : []),
    ];
  }

  /** An author has it in the field below, and gets warnings in its place. */
  get comment() {
    if (!this.news.chapters.some(({ id }) => id === this.id)) {
      return gettext("This chapter has been deleted. An author can bring it back, with any changes made here.");
    }
    if (this.#unsaved.size) return [gettext("These comments were not saved:"), ...this.#unsaved.values()].join("\n");
    return this.isAuthor ? "" : this.node.comment;
  }
}

/** @type {(nodes: SentChapter["nodes"], path: string[]) => boolean} Whether the server's tree has these moves. */
function has(nodes, path) {
  let at = 0;
  return path.every((move) => {
    const parent = at;
    at = nodes.findIndex((node) => node.parent === parent && node.move === move) + 1;
    return at > 0;
  });
}
