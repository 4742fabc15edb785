import { pointsOf, readPosition, shifted, sideOf } from "../board/notation.js";

/**
 * What the board should show.
 * @param {import("./play.js").Play} play
 * @returns {import("../board/element.js").Picture}
 */
export function pictureOf(play) {
  const { state, viewing, ownMoveShown, premove } = play;
  if (viewing !== null) {
    const move = play.moves[viewing - 1];
    return { pieces: readPosition(move?.position ?? play.start.position), marks: marksOf(move) };
  }
  const confirmed = readPosition(state.position);
  const pieces = ownMoveShown ? shifted(confirmed, ownMoveShown) : confirmed;
  const marks = ownMoveShown
    ? { [play.staged ? "planned" : "last"]: pointsOf(ownMoveShown) }
    : { ...marksOf(state.last), ...state.marks };
  const mayLift = state.status === "playing" && !play.staged && !(play.isOneScreen && play.pending);
  return {
    pieces,
    marks: premove ? { ...marks, planned: pointsOf(premove) } : marks,
    liftable: new Set([...pieces.keys()].filter((point) => mayLift && sideOf(pieces.get(point)) === play.side)),
    legal: play.isOwnTurn && !play.pending ? state.legal : [],
  };
}

/**
 * @param {import("../types.js").Move | null | undefined} move
 * @returns {import("../types.js").Marks}
 */
function marksOf(move) {
  return move ? { last: pointsOf(move.move), captured: move.captures } : {};
}
