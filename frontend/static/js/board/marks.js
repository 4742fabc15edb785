// Shapes that point things out. Each kind has a shape of its own, so that colour is not all there is.

import { svg } from "../dom.js";

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./scene.js").Pieces} Pieces
 */

const disc = (/** @type {number} */ r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SQUARE = "M-.48-.48h.96v.96h-.96z";
const SQUARE_KINDS = ["plain", "throne", "corner", "exit", "camp"];
/** @type {Record<string, string>} */
const SHAPES = {
  target: disc(0.14),
  way_out: "M-.43-.43h.86v.86h-.86z",
  removable: disc(0.46),
  captured: "M-.16-.16l.32.32m0-.32l-.32.32",
  doomed: "M-.27-.27l.54.54m0-.54l-.54.54",
};
// Clear of the stacks and of their numbers.
const ROUTE_DISTANCE = 5.8;
const OVER_PIECES = new Set(["doomed", "removable"]);
// On a stack these mark the first free place. The others mark its top piece.
const ON_FREE_PLACE = new Set(["target", "left"]);
const ONE_FOR_EACH_PIECE = new Set(["last", "left"]);

/**
 * @param {Layout} layout
 * @param {Pieces} pieces
 * @param {import("../types.js").Marks} marks
 * @param {boolean} overPieces Which of the two layers to draw.
 */
export function drawMarks(layout, pieces, marks, overPieces) {
  return Object.entries(marks).flatMap(([kind, names]) =>
    names.flatMap((name, index) => {
      // In a tray the men overlap, and would hide the dot.
      const isOver = OVER_PIECES.has(kind) || (kind === "target" && layout.isTray(name));
      // A point that is named again has several pieces to mark, if it holds several.
      const earlier = ONE_FOR_EACH_PIECE.has(kind) ? names.slice(0, index).filter((each) => each === name).length : 0;
      if (isOver !== overPieces || earlier >= layout.point(name).capacity) return [];
      const count = pieces.get(name)?.count ?? 0;
      const { x, y } = layout.place(name, ON_FREE_PLACE.has(kind) ? count + earlier : count - 1 - earlier);
      // A dot would be lost on a hole or a spike, which have shapes of their own.
      const isSquare = SQUARE_KINDS.includes(layout.point(name).kind);
      const d = kind === "target" && !isSquare ? disc(0.22) : (SHAPES[kind] ?? (isSquare ? SQUARE : disc(0.5)));
      const classes = `mark mark-${kind}${isSquare ? "" : " round"}`;
      return svg("path", { d, class: classes, transform: `translate(${x} ${y})`, "data-at": name });
    }),
  );
}

/**
 * @param {Layout} layout
 * @param {Pieces} pieces
 * @param {string[]} points
 */
export function drawArrow(layout, pieces, [fromName, toName]) {
  const from = layout.place(fromName, (pieces.get(fromName)?.count ?? 1) - 1);
  const to = layout.place(toName, pieces.get(toName)?.count ?? 0);
  const tip = Math.hypot(to.x - from.x, to.y - from.y) + 0.15;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M.42-.07H${tip - 0.42}v-.16L${tip} 0l-.42.23v-.16H.42z`;
  return svg("path", { d, class: "arrow", transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
}

/** @type {(layout: Layout, pieces: Pieces, shape: string) => SVGElement} See a picture's `shapes`. */
export function drawShape(layout, pieces, shape) {
  const [colour, ...points] = shape.split(" ");
  const { x, y } = layout.place(points[0], (pieces.get(points[0])?.count ?? 1) - 1);
  const element = points.length > 1 ? drawArrow(layout, pieces, points) : svg("circle", { cx: x, cy: y, r: 0.44 });
  element.classList.add("drawing", `drawn-${colour}`);
  return element;
}

/**
 * An arrow that runs between the rows of stacks, past some points and into the last of them.
 * @param {Layout} layout
 * @param {string[]} points
 */
export function drawRoute(layout, points) {
  const bends = points.map((name) => layout.along(name, ROUTE_DISTANCE));
  const [neck, tip] = [4.2, 3.2].map((distance) => layout.along(points[points.length - 1], distance));
  const line = [...bends, neck].map(({ x, y }) => `${x},${y}`).join(" ");
  const head = `M${neck.x - 0.42} ${neck.y}h.84L${tip.x} ${tip.y}z`;
  return svg("g", {}, svg("polyline", { points: line, class: "route" }), svg("path", { d: head, class: "arrow" }));
}
