// Shapes that point things out. Each kind has a shape of its own, so that colour is not all there is.

import { svg } from "../dom.js";

/** @typedef {import("./layout.js").Layout} Layout */

const SQUARE = "M-.48-.48h.96v.96h-.96z";
/** @type {Record<string, string>} */
const SHAPES = {
  target: "M-.14 0a.14.14 0 1 0 .28 0a.14.14 0 1 0-.28 0",
  way_out: "M-.43-.43h.86v.86h-.86z",
  captured: "M-.16-.16l.32.32m0-.32l-.32.32",
  doomed: "M-.27-.27l.54.54m0-.54l-.54.54",
};
const OVER_PIECES = new Set(["doomed"]);

/**
 * @param {Layout} layout
 * @param {import("../types.js").Marks} marks
 * @param {boolean} overPieces Which of the two layers to draw.
 */
export function drawMarks(layout, marks, overPieces) {
  return Object.entries(marks)
    .filter(([kind]) => OVER_PIECES.has(kind) === overPieces)
    .flatMap(([kind, names]) =>
      names.map((name) => {
        const { x, y } = layout.point(name);
        const place = { transform: `translate(${x} ${y})`, "data-at": name };
        return svg("path", { d: SHAPES[kind] ?? SQUARE, class: `mark mark-${kind}`, ...place });
      }),
    );
}

/**
 * @param {Layout} layout
 * @param {string[]} points
 */
export function drawArrow(layout, [fromName, toName]) {
  const [from, to] = [layout.point(fromName), layout.point(toName)];
  const tip = Math.hypot(to.x - from.x, to.y - from.y) + 0.15;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M.42-.07H${tip - 0.42}v-.16L${tip} 0l-.42.23v-.16H.42z`;
  return svg("path", { d, class: "arrow", transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
}
