import { shifted, sideOf } from "../families/family.js";

/**
 * @typedef {import("./play.js").Play} Play
 * @typedef {import("../board/layout.js").Layout} Layout
 * @typedef {import("../board/element.js").Picture} Picture
 */

/**
 * What the board should show.
 * @type {(play: Play, layout: Layout) => Picture}
 */
export function pictureOf(play, layout) {
  const { state, viewing, ownMoveShown, premove, side } = play;
  if (viewing !== null) return pastPicture(play.moves.slice(0, viewing), play.start.position, layout);
  const pointsOf = (/** @type {string} */ move) => layout.family.pointsOf(move, side);
  const scene = layout.read(state.position, state.turn);
  const pieces = ownMoveShown ? shifted(scene.pieces, pointsOf(ownMoveShown)) : scene.pieces;
  const marks = ownMoveShown
    ? { [play.staged ? "planned" : "last"]: pointsOf(ownMoveShown) }
    : { ...marksOf(state.last, layout), ...state.marks };
  const mayMove = play.isOwnTurn && !play.pending && !play.staged;
  // A premove needs an opponent to wait for, and no throw in between.
  const mayPremove = state.status === "playing" && !play.staged && !play.isOneScreen && !scene.dice && !mayMove;
  const legal = mayMove ? state.legal.map(pointsOf) : [];
  const own = [...pieces.keys()].filter((point) => sideOf(pieces.get(point)) === side);
  const held = mayMove ? scene.held : undefined;
  return {
    pieces,
    marks: { ...marks, ...(premove && { planned: pointsOf(premove) }), removable: scene.removing ? legal.flat() : [] },
    dice: diceOf(scene.dice, play.lastThrow),
    liftable: new Set(held ? [held] : (mayMove && !scene.removing) || mayPremove ? own : []),
    held,
    legal,
  };
}

/**
 * Points a move out: by an arrow, or by a mark if it only removes a man.
 * @type {(picture: Picture, points: string[]) => Picture}
 */
export function suggesting(picture, points) {
  if (points.length === 2) return { ...picture, arrow: points };
  return points.length ? { ...picture, marks: { ...picture.marks, planned: points } } : picture;
}

/** @type {(moves: import("../types.js").RecordedMove[], start: string, layout: Layout) => Picture} */
export function pastPicture(moves, start, layout) {
  const { pieces, dice } = layout.read(moves.at(-1)?.position ?? start, "");
  const ply = moves.findLastIndex(({ side }) => side === null);
  const lastThrow = ply < 0 ? null : { dice: moves[ply].move, ply };
  return { pieces, marks: marksOf(moves.at(-1), layout), dice: diceOf(dice, lastThrow) };
}

/** @type {(move: import("../types.js").Move | null | undefined, layout: Layout) => import("../types.js").Marks} */
function marksOf(move, layout) {
  if (!move) return {};
  const points = layout.family.pointsOf(move.move, move.side ?? "");
  const captured = move.captures.filter((point) => point !== points[1]);
  return { left: points.slice(0, -1), last: points.slice(-1), captured };
}

/**
 * @param {number[] | undefined} left
 * @param {{dice: string, ply: number} | null} lastThrow
 * @returns {import("../board/dice.js").Dice | undefined}
 */
function diceOf(left, lastThrow) {
  if (!left?.length) return undefined;
  return { thrown: lastThrow?.dice.split(",").map(Number) ?? left, left, key: lastThrow?.ply };
}
