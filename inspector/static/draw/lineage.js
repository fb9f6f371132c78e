// Draws a lineage from left to right: each memory stands to the right of all that it was derived from.
import { h, svg } from "../lib/dom.js";
import { clip, percent } from "../lib/format.js";
import { t, term } from "../lib/i18n.js";

const [width, height, gapX, gapY] = [208, 52, 36, 12];

/** @param {Memory[]} memories @param {Lineage["edges"]} edges */
function columnsOf(memories, edges) {
  const depths = new Map(memories.map((m) => [m.id, 0]));
  const depth = (/** @type {string} */ id) => depths.get(id) ?? 0;
  // No way is longer than the number of memories.
  for (let round = 0; round < memories.length; round++) {
    for (const { child, parent } of edges) depths.set(child, Math.max(depth(child), depth(parent) + 1));
  }
  return Array.from({ length: Math.max(...depths.values()) + 1 }, (_, column) => memories.filter((m) => depth(m.id) === column));
}

/** @param {View} view @param {Memory[]} memories @param {Lineage["edges"]} edges */
export function lineageDrawing(view, memories, edges) {
  const columns = columnsOf(memories, edges);
  const rows = Math.max(...columns.map((column) => column.length));
  const boxes = columns.flatMap((column, i) =>
    column.map((m, j) => ({ m, x: 2 + i * (width + gapX), y: 2 + (j + (rows - column.length) / 2) * (height + gapY) })));

  const lines = edges.map((edge) => {
    const [from, to] = [edge.parent, edge.child].map((id) => boxes.find((box) => box.m.id === id));
    if (!from || !to) return null;
    const [x, y] = [from.x + width, to.y + height / 2];
    return svg("path", { d: `M${x},${from.y + height / 2} C${x + gapX / 2},${from.y + height / 2} ${to.x - gapX / 1.5},${y} ${to.x - 2},${y} m-6,-4 l6,4 l-6,4` });
  });
  const nodes = boxes.map(({ m, x, y }) =>
    svg("a", { href: view.href("memories", m.id), "aria-current": m.id === view.id && "page" },
      svg("title", {}, clip(m.text, 320)),
      svg("rect", { x, y, width, height, rx: 8 }),
      svg("text", { x: x + 10, y: y + 21 }, clip(m.text, 27)),
      svg("text", { x: x + 10, y: y + 40, class: "minor" }, [term(m.kind), term(m.status), percent(m.provenance.confidence)].join(" · "))));

  const size = { width: columns.length * (width + gapX) - gapX + 4, height: rows * (height + gapY) - gapY + 4 };
  return h("div", { class: "scroll" }, svg("svg", { class: "lineage", ...size, role: "group", "aria-label": t("Lineage") }, lines, nodes));
}
