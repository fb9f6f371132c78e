// Draws entities and their relations, and grows as more are added.
import { fill, h, svg } from "../lib/dom.js";
import { clip } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { endsOf } from "../parts/entities.js";
import { placeNear, relax } from "./layout.js";

/** @typedef {EntityName & import("./layout.js").Point} Placed */

const radius = 13;
const colours = 6;

export class GraphDrawing {
  element = h("div", { class: "scroll canvas" });
  /** @type {Map<string, Placed>} */
  nodes = new Map();
  /** @type {Map<string, Edge>} */
  edges = new Map();

  /** @param {EntityName} start @param {(entity: EntityName) => unknown} activate Called on a click, Enter or Space. */
  constructor(start, activate) {
    this.start = start;
    this.activate = activate;
    this.nodes.set(start.id, { ...start, x: 0, y: 0 });
  }

  /** @param {Edge[]} edges */
  add(edges) {
    for (const edge of edges) {
      this.edges.set(edge.id, edge);
      const near = this.nodes.get(edge.source) ?? this.nodes.get(edge.target) ?? { x: 0, y: 0 };
      for (const end of endsOf(edge)) {
        if (!this.nodes.has(end.id)) this.nodes.set(end.id, { ...end, ...placeNear(near, this.nodes.size) });
      }
    }
  }

  /** @param {(id: string) => boolean} hasMore Whether a node gets a plus. @param {string} [centre] The node to scroll to. */
  draw(hasMore, centre = this.start.id) {
    const nodes = [...this.nodes.values()];
    const links = this.#links();
    relax(nodes, links.map((link) => link.ends));

    const [xs, ys] = [nodes.map((n) => n.x), nodes.map((n) => n.y)];
    const [x, y] = [Math.min(...xs) - 80, Math.min(...ys) - 40];
    const [width, height] = [Math.max(...xs) + 80 - x, Math.max(...ys) + 55 - y];
    const types = [...new Set(nodes.map((n) => n.type))];
    const drawn = nodes.map((n) => this.#node(n, types.indexOf(n.type) % colours, hasMore(n.id)));
    const picture = svg("svg", { class: "graph", viewBox: `${x} ${y} ${width} ${height}`, width, role: "group", "aria-label": t("Graph") }, links.map(drawLink), drawn);
    // It shrinks to fit only while its labels can be read, and then scrolls.
    picture.style.minWidth = `${width * 0.72}px`;

    const hadFocus = this.element.contains(document.activeElement);
    const central = drawn[nodes.findIndex((n) => n.id === centre)];
    fill(this.element, picture);
    if (hadFocus) central?.focus();
    else requestAnimationFrame(() => this.element.scrollTo((this.element.scrollWidth - this.element.clientWidth) / 2, 0));
  }

  /** Groups the edges between each two nodes, so that their labels do not cover each other. */
  #links() {
    /** @type {Map<string, {ends: Placed[], edges: Edge[]}>} */
    const links = new Map();
    for (const edge of this.edges.values()) {
      const ids = [edge.source, edge.target].sort();
      const link = links.get(ids.join("\n")) ?? { ends: ids.flatMap((id) => this.nodes.get(id) ?? []), edges: [] };
      link.edges.push(edge);
      links.set(ids.join("\n"), link);
    }
    return [...links.values()];
  }

  /** @param {Placed} n @param {number} colour @param {boolean} hasMore */
  #node(n, colour, hasMore) {
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.activate(n);
    };
    const label = `${n.name} (${n.type})`;
    return svg("g", { class: `node colour-${colour}`, transform: `translate(${n.x} ${n.y})`, role: "button", tabindex: 0, "aria-label": label, click: () => this.activate(n), keydown },
      svg("title", {}, label),
      svg("circle", { r: n.id === this.start.id ? radius + 4 : radius }),
      hasMore && svg("path", { d: "M-5,0h10M0,-5v10" }),
      svg("text", { y: radius + 19 }, clip(n.name, 20)));
  }
}

/** @param {{ends: Placed[], edges: Edge[]}} link */
function drawLink({ ends: [a, b], edges }) {
  const label = clip(edges.map((edge) => edge.rel).join(", "), 24);
  if (a === b) return svg("g", { class: "edge" }, svg("text", { x: a.x, y: a.y - radius - 8 }, `↻ ${label}`));
  const arrows = edges.map((edge) => {
    const [from, to] = edge.target === b.id ? [a, b] : [b, a];
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", { d: `M${-radius - 5},0 l-9,-4 v8 z`, transform: `translate(${to.x} ${to.y}) rotate(${degrees})` });
  });
  return svg("g", { class: edges.every((edge) => edge.status === "outdated") ? "edge outdated" : "edge" },
    svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }), arrows,
    svg("text", { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 + 4 }, label));
}
