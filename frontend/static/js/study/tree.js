/**
 * @typedef {import("../types.js").RecordedMove} RecordedMove
 * @typedef {import("../types.js").SceneJson} SceneJson
 * @typedef {{comment?: string, mark?: string, shapes?: string[]}} Notes
 * @typedef {{position: string, turn: string, scene: SceneJson} & Notes} Start
 * @typedef {RecordedMove & Start & {parent: number, restarts: boolean}} SentNode
 *
 * @typedef {object} Node
 * @property {number} id In the order of making. A game's own moves come first, so theirs is their number.
 * @property {number} made The order of making. Unlike `id`, it stays the same when other nodes are deleted.
 * @property {Node | null} parent
 * @property {Node[]} children The first goes on with the line, and the others are variations.
 * @property {RecordedMove | null} move
 * @property {string} position
 * @property {SceneJson} scene
 * @property {string} turn
 * @property {number} turns How many have begun, this move's included.
 * @property {boolean} restarts An imported game went on from here, past one of our limits.
 * @property {string} [comment]
 * @property {string} [mark]
 * @property {string[]} [shapes]
 * @property {boolean} [isSent] It came from the server, and was not only tried here.
 * @property {import("../types.js").Position} [facts] What the rules say of it, once they have been asked.
 */

/** @type {(one: Node, other: Node) => number} */
const olderFirst = (one, other) => one.made - other.made;

/** @type {(node: Node, move: string | undefined) => Node | undefined} */
export const childBy = (node, move) => node.children.find((child) => child.move?.move === move);

/** The moves on the board, with their variations. It has no DOM. */
export class Tree {
  /** @type {Node[]} */
  nodes;
  /** Rises with every change. */
  revision = 0;

  /**
   * @param {Start} start
   * @param {SentNode[]} sent
   */
  constructor(start, sent) {
    this.nodes = [{ id: 0, made: 0, parent: null, children: [], move: null, ...start, turns: 0, restarts: false }];
    this.become(sent, () => false);
  }

  /**
   * Takes on the server's moves. A node that stays is the same object, with what is known of it.
   * @param {SentNode[]} sent
   * @param {(node: Node) => boolean} isKept Asked of each node that the server does not have.
   */
  become(sent, isKept) {
    const [before, nodes] = [this.nodes.slice(1), [this.nodes[0]]];
    for (const { parent, turn, scene, restarts, comment, mark, shapes, ...move } of sent) {
      const node = childBy(nodes[parent], move.move) ?? this.add(nodes[parent], move, turn, scene);
      nodes.push(Object.assign(node, { restarts, comment, mark, shapes, isSent: true }));
    }
    const kept = new Set(nodes);
    for (const node of before) if (node.parent && kept.has(node.parent) && isKept(node)) kept.add(node);
    for (const node of kept) node.children = [];
    for (const node of kept) node.parent?.children.push(node);
    this.#keep([...kept]);
  }

  /** @type {(parent: Node, move: RecordedMove, turn: string, scene: SceneJson) => Node} */
  add(parent, move, turn, scene) {
    // A turn is a throw, if the game has dice, and then one side's steps.
    const before = parent.move;
    const turns = parent.turns + Number(!before || (before.side !== null && move.side !== before.side));
    const node = {
      id: this.nodes.length,
      made: ++this.revision,
      parent,
      children: [],
      move,
      position: move.position,
      scene,
      turn,
      turns,
      restarts: false,
    };
    parent.children.push(node);
    this.nodes.push(node);
    return node;
  }

  /**
   * Takes a move away, with all that follows it.
   * @param {Node} node
   * @returns {Node[]} What `restore` needs.
   */
  cut(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    const gone = new Set([node]);
    for (const other of this.nodes) if (other.parent && gone.has(other.parent)) gone.add(other);
    this.#keep(this.nodes.filter((other) => !gone.has(other)));
    return [...gone];
  }

  /**
   * Puts back what `cut` took. A move that has been played again since is not added twice.
   * @param {Node[]} gone
   * @returns {Node} The first of its moves.
   */
  restore(gone) {
    for (const node of gone) {
      const parent = this.#like(/** @type {Node} */ (node.parent));
      const again = childBy(parent, node.move?.move);
      if (again) again.made = node.made;
      else {
        parent.children.push(Object.assign(node, { parent, children: [] }));
        this.nodes.push(node);
      }
      parent.children.sort(olderFirst);
    }
    this.#keep(this.nodes.sort(olderFirst));
    return this.#like(gone[0]);
  }

  /** @type {(node: Node) => Node} The one in the tree that the same moves lead to. */
  #like(node) {
    if (this.nodes[node.id] === node) return node;
    const [start, ...steps] = pathTo(node);
    return steps.reduce((place, { move }) => /** @type {Node} */ (childBy(place, move?.move)), start);
  }

  /** @param {Node[]} nodes */
  #keep(nodes) {
    this.nodes = nodes;
    this.revision += 1;
    for (const [id, node] of nodes.entries()) node.id = id;
  }

  /**
   * The nodes after the first `known`, as a link holds them: each move follows the last, or after `@N` node N.
   * @param {number} known
   */
  written(known) {
    const words = this.nodes.slice(known + 1).map(({ id, parent, move }) => {
      const follows = id > known + 1 ? id - 1 : 0;
      return `${parent?.id === follows ? "" : `@${parent?.id} `}${move?.move}`;
    });
    return words.join(" ");
  }
}

/** @param {Node} node */
export function pathTo(node) {
  const path = [];
  for (let /** @type {Node | null} */ step = node; step; step = step.parent) path.push(step);
  return path.reverse();
}

/** @type {(node: Node) => string[]} The moves that lead to it, which is how a study names it. */
export const movesTo = (node) => pathTo(node).flatMap(({ move }) => move?.move ?? []);

/** @type {(tree: Tree, moves: string[]) => Node} The node after these moves, or after as many as the tree has. */
export function furthest(tree, moves) {
  let node = tree.nodes[0];
  for (const move of moves) {
    const child = childBy(node, move);
    if (!child) break;
    node = child;
  }
  return node;
}

/**
 * What the API needs in order to reach a node.
 * @param {Node} node
 */
export function wayTo(node) {
  const path = pathTo(node);
  const [{ position, turn }, ...rest] = path.slice(path.findLastIndex(({ id, restarts }) => restarts || id === 0));
  return { position, turn, moves: rest.map(({ move }) => move?.move ?? "") };
}
