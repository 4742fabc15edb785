import { gettext } from "../words.js";
import { piecesOf } from "./family.js";

/** @type {Record<string, string>} */
const KINDS = { W: "white", B: "black" };

/** @type {import("./family.js").Family} */
export const morris = {
  read(position, side, points) {
    const [men, white, black, removing] = position.split(" ");
    const pieces = piecesOf([
      ...[...men].map((man, index) => /** @type {[string, string]} */ ([points[index], KINDS[man]])),
      ["white_hand", "white", Number(white)],
      ["black_hand", "black", Number(black)],
    ]);
    if (removing) return { pieces, removing: true, prompt: gettext("A mill! Choose an enemy man to remove.") };
    if (!pieces.has(`${side}_hand`)) return { pieces };
    return { pieces, held: `${side}_hand`, prompt: gettext("Place a man on an empty point.") };
  },
  pointsOf(move, side) {
    if (move.startsWith("x")) return [move.slice(1)];
    return move.includes("-") ? move.split("-") : [`${side}_hand`, move];
  },
  moveOf([from, to]) {
    if (!to) return `x${from}`;
    return from.endsWith("_hand") ? to : `${from}-${to}`;
  },
};
