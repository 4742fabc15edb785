/**
 * @typedef {import("../types.js").GameState} GameState
 * @typedef {import("../types.js").WholeGame} WholeGame
 * @typedef {{type: "move", move: string, turn_id: number, think_ms?: number}} MoveAction
 */

/** What the page knows of its game, and what its player means to do. It has no DOM. */
export class Play {
  /** @type {GameState} */
  state;
  /** @type {import("../types.js").RecordedMove[]} */
  moves;
  /** @type {MoveAction | null} Sent and not confirmed. There is never more than one. */
  pending = null;
  /** @type {string | null} Chosen during the opponent's turn. */
  premove = null;
  /** @type {string | null} Chosen, and waiting for the player to confirm it. */
  staged = null;
  /** @type {number | null} The earlier ply that the board shows. */
  viewing = null;
  /** @type {number | null} Null if this page did not see the turn begin, and so cannot tell thought from lag. */
  #turnSeenAt = null;
  /** @type {{dice: string, ply: number} | null} The newest throw, which comes before the list of moves has it. */
  lastThrow = null;
  /** @type {import("../types.js").Move[]} What was forced when the player was last passed, until they move again. */
  ownPass = [];
  #movesTurnId;

  /**
   * @param {WholeGame} game
   * @param {string[]} ownSides
   */
  constructor(game, ownSides) {
    this.state = game;
    this.moves = game.moves;
    this.start = game.start;
    this.rules = game.rules;
    this.ownSides = ownSides;
    this.#movesTurnId = game.turn_id;
    this.#noteForced(game);
  }

  get isPlayer() {
    return this.ownSides.length > 0;
  }

  get isOneScreen() {
    return this.ownSides.length > 1;
  }

  get isOwnTurn() {
    return this.state.status === "playing" && this.ownSides.includes(this.state.turn);
  }

  /** The side that the player acts for. */
  get side() {
    return this.isOneScreen ? this.state.turn : this.ownSides[0];
  }

  get opponent() {
    return Object.entries(this.state.players).find(([side]) => side !== this.side)?.[1];
  }

  /** Whether states were missed, so that the list of moves must be fetched. */
  get lacksMoves() {
    return this.#movesTurnId !== this.state.turn_id;
  }

  /** The player's own move, as the board shows it before the server has. */
  get ownMoveShown() {
    const move = this.pending?.move ?? this.staged;
    return move && this.state.legal.includes(move) ? move : null;
  }

  /**
   * Takes the server's word. An older state is dropped; an equal one passes, as it brings fresh clocks.
   * @param {GameState | WholeGame} state
   * @param {number} now
   */
  receive(state, now) {
    const before = this.state;
    if (state.version < before.version) return false;
    this.state = state;
    if (state.ply < before.ply) this.ownPass = [];
    this.#noteForced(state);
    const isNextMove = state.turn_id === before.turn_id + 1 && state.ply === before.ply + 1;
    if ("moves" in state) {
      this.moves = state.moves;
      this.#movesTurnId = state.turn_id;
    } else if (isNextMove && state.last && this.#movesTurnId === before.turn_id) {
      this.moves = [...this.moves, { ...state.last, position: state.position }];
      this.#movesTurnId = state.turn_id;
    }
    if (state.turn_id !== before.turn_id || state.status !== "playing") {
      this.pending = this.staged = null;
      this.#turnSeenAt = now;
      if (!isNextMove || state.status !== "playing") this.premove = null;
    }
    if (this.viewing !== null && this.viewing >= state.ply) this.viewing = null;
    return true;
  }

  /** @param {GameState | WholeGame} state */
  #noteForced(state) {
    const known = "moves" in state ? state.moves : state.forced;
    const index = known.findLastIndex(({ side }) => side === null);
    if (index >= 0) this.lastThrow = { dice: known[index].move, ply: state.ply - known.length + index };
    if (state.forced.some(({ side }) => this.ownSides.includes(side ?? ""))) this.ownPass = state.forced;
  }

  /**
   * @param {string} move
   * @param {number} now
   * @returns {MoveAction}
   */
  commit(move, now) {
    const think = this.#turnSeenAt === null ? {} : { think_ms: Math.round(now - this.#turnSeenAt) };
    this.staged = this.premove = null;
    this.ownPass = [];
    this.pending = { type: "move", move, turn_id: this.state.turn_id, ...think };
    return this.pending;
  }

  /** The premove, once its turn has come. One that has become illegal is dropped. */
  takePremove() {
    if (!this.premove || !this.isOwnTurn || this.pending) return null;
    const move = this.premove;
    this.premove = null;
    return this.state.legal.includes(move) ? move : null;
  }

  /** @param {number} ply */
  view(ply) {
    this.viewing = ply >= this.moves.length ? null : Math.max(ply, 0);
    this.staged = this.premove = null;
  }
}
