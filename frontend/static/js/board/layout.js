import { pageData } from "../dom.js";

/**
 * @typedef {{name: string, x: number, y: number, kind: string}} Point In SVG's terms: y runs down.
 * @typedef {{points: [string, number, number, string][], lines: number[][]}} PackedLayout
 */

/** @type {Record<string, PackedLayout>} */
const packed = pageData("layouts");

/** A board's points and lines, and where they lie. */
export class Layout {
  /** @param {string} key */
  constructor(key) {
    const { points, lines } = packed[key];
    const top = Math.max(...points.map(([, , y]) => y));
    /** @type {Map<string, Point>} */
    this.points = new Map(points.map(([name, x, y, kind]) => [name, { name, x, y: top - y, kind }]));
    this.lines = lines.map(([x1, y1, x2, y2]) => [x1, top - y1, x2, top - y2]);
    /** The field is a square from -0.5 to this less 0.5. */
    this.size = top + 1;
  }

  /** @param {string} name */
  point(name) {
    const point = this.points.get(name);
    if (!point) throw new Error(`The board has no point ${name}`);
    return point;
  }

  /** The points in reading order. */
  rows() {
    const all = [...this.points.values()];
    const heights = [...new Set(all.map(({ y }) => y))].sort((a, b) => a - b);
    return heights.map((y) => all.filter((point) => point.y === y).sort((a, b) => a.x - b.x));
  }

  /** @param {{x: number, y: number}} place */
  pointAt({ x, y }) {
    return [...this.points.values()].find((p) => Math.abs(p.x - x) <= 0.5 && Math.abs(p.y - y) <= 0.5);
  }

  /**
   * The next point in a straight line, or the same one at the edge.
   * @param {Point} from
   * @param {number} dx
   * @param {number} dy
   */
  next(from, dx, dy) {
    for (let step = 1; step < this.size; step++) {
      const point = this.pointAt({ x: from.x + dx * step, y: from.y + dy * step });
      if (point) return point;
    }
    return from;
  }
}
