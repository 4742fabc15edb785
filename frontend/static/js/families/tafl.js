import { fromTo, piecesOf } from "./family.js";

/** @type {Record<string, string>} */
const KINDS = { t: "attacker", T: "defender", K: "king" };

/** @type {import("./family.js").Family} */
export const tafl = {
  ...fromTo,
  read(position, _side, points) {
    const squares = position.replace(/\d+/g, (run) => ".".repeat(Number(run))).replaceAll("/", "");
    return { pieces: piecesOf(points.map((point, index) => [point, KINDS[squares[index]]])) };
  },
};
