// How tafl positions and moves are written. What is legal is the server's business.

/** @typedef {Map<string, string>} Pieces The kind of piece on each occupied point. */

/** @type {Record<string, string>} */
const KINDS = { t: "attacker", T: "defender", K: "king" };
/** @type {Record<string, string>} */
const SIDES = { attacker: "attackers", defender: "defenders", king: "defenders" };

/**
 * @param {string} position
 * @returns {Pieces}
 */
export function readPosition(position) {
  /** @type {Pieces} */
  const pieces = new Map();
  for (const [rank, text] of position.split("/").filter(Boolean).entries()) {
    let file = 0;
    for (const [token] of text.matchAll(/\d+|./g)) {
      if (token in KINDS) pieces.set(`${String.fromCharCode(97 + file)}${rank + 1}`, KINDS[token]);
      file += token in KINDS ? 1 : Number(token);
    }
  }
  return pieces;
}

/** @param {string | undefined} kind */
export const sideOf = (kind) => SIDES[kind ?? ""];

/**
 * The piece that stands for a side.
 * @param {string} side
 */
export const emblemOf = (side) => Object.keys(SIDES).find((kind) => SIDES[kind] === side);

/** @param {string} move */
export const pointsOf = (move) => move.split("-");

/**
 * The pieces with one of them shifted, as a move looks until the server confirms it.
 * @param {Pieces} pieces
 * @param {string} move
 * @returns {Pieces}
 */
export function shifted(pieces, move) {
  const [from, to] = pointsOf(move);
  return new Map([...pieces].map(([point, kind]) => [point === from ? to : point, kind]));
}

/**
 * A typed move in its usual spelling, or as it was if it is none.
 * @param {string} text
 */
export function tidied(text) {
  const points = text.toLowerCase().match(/^\s*([a-z]\d+)\W*([a-z]\d+)\s*$/);
  return points ? `${points[1]}-${points[2]}` : text;
}
