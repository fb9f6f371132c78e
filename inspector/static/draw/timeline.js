// Draws the periods in which memories were current, on one scale that ends now.
import { fill, h, link, svg } from "../lib/dom.js";
import { clip, day } from "../lib/format.js";
import { t } from "../lib/i18n.js";

export class Timeline {
  #now = Date.now();
  #start = this.#now - 86_400_000;
  /** @type {Map<SVGElement, Period[]>} */
  #tracks = new Map();

  /**
   * Widens the scale for more memories, and redraws the rows so far.
   * @param {Memory[]} memories
   */
  include(memories) {
    for (const m of memories) {
      if (m.valid.length) this.#start = Math.min(this.#start, Date.parse(m.valid[0].from));
    }
    for (const [track, periods] of this.#tracks) this.#draw(track, periods);
  }

  /** @param {View} view @param {Memory} m */
  row(view, m) {
    const track = svg("svg", { class: m.status === "current" && !m.expired ? "track" : "track past", "aria-hidden": "true" });
    this.#tracks.set(track, m.valid);
    this.#draw(track, m.valid);
    const periods = m.valid.slice(-3).map((p) => `${day(p.from)} – ${p.to ? day(p.to) : t("now")}`);
    return [link(view.href("memories", m.id), clip(m.text, 120), "text"), track, h("small", { class: "muted" }, periods.join("; ") || t("Never current"))];
  }

  /** @param {SVGElement} track @param {Period[]} periods */
  #draw(track, periods) {
    const position = (/** @type {number} */ time) => Math.min(100, (100 * (time - this.#start)) / (this.#now - this.#start));
    fill(track, periods.map((p) => {
      const from = Math.min(98.5, position(Date.parse(p.from)));
      const to = position(p.to ? Date.parse(p.to) : this.#now);
      return svg("rect", { x: `${from}%`, width: `${Math.max(1.5, to - from)}%`, height: "100%", rx: 4 });
    }));
  }
}
