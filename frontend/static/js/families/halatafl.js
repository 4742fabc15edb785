import { gettext } from "../words.js";
import { fromTo, piecesOf } from "./family.js";

/** @type {Record<string, string>} */
const KINDS = { W: "white", R: "red" };

/** @type {import("./family.js").Family} */
export const halatafl = {
  ...fromTo,
  read(position, _side, points) {
    const [ranks, note] = position.split(" ");
    const holes = ranks.replaceAll("/", "");
    const pieces = piecesOf(points.map((point, index) => [point, KINDS[holes[index]]]));
    if (!note) return { pieces };
    if (note === "opening") return { pieces, prompt: gettext("Open with a step into the centre.") };
    if (note === "reply") return { pieces, prompt: gettext("Answer by jumping the man in the centre.") };
    const held = note.slice(-2);
    if (/[ag][17]/.test(held)) return { pieces, held, prompt: gettext("This man must jump out of the corner.") };
    const button = { label: gettext("Stop here"), move: "stop" };
    return { pieces, held, prompt: gettext("This man can jump again."), button };
  },
};
