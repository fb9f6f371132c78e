// Places the nodes of a graph: all repel each other, and edges pull. The same input gives the same picture.

/** @typedef {{x: number, y: number}} Point */

const edgeLength = 130;
const rounds = 200;
const goldenAngle = 2.39996;

/**
 * A place for the nth node, near the one through which it was found.
 * @param {Point} near @param {number} n
 */
export const placeNear = (near, n) => ({ x: near.x + edgeLength * Math.cos(n * goldenAngle), y: near.y + edgeLength * Math.sin(n * goldenAngle) });

/**
 * Moves the points until the forces on them are about even.
 * @param {Point[]} points @param {Point[][]} pairs The ends of each edge.
 */
export function relax(points, pairs) {
  for (let round = 0; round < rounds; round++) {
    const maxStep = 20 * (1 - round / rounds);
    for (const p of points) {
      // The pull to the middle is stronger vertically, since screens and labels are wide.
      let [fx, fy] = [-0.02 * p.x, -0.25 * p.y];
      for (const q of points) {
        const push = (0.5 * edgeLength ** 2) / Math.max(1, (p.x - q.x) ** 2 + (p.y - q.y) ** 2);
        fx += (p.x - q.x) * push;
        fy += (p.y - q.y) * push;
      }
      for (const [a, b] of pairs) {
        if (a !== p && b !== p) continue;
        const q = a === p ? b : a;
        const pull = (0.6 * Math.hypot(q.x - p.x, q.y - p.y)) / edgeLength;
        fx += (q.x - p.x) * pull;
        fy += (q.y - p.y) * pull;
      }
      const scale = Math.min(0.2, maxStep / Math.max(1, Math.hypot(fx, fy)));
      p.x += fx * scale;
      p.y += fy * scale;
    }
  }
}
