// Draws how a memory's confidence falls from its observation on, if nothing more is said.
import { h, svg } from "../lib/dom.js";
import { day, percent } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { hint, properties } from "../parts/notices.js";

const dayLength = 86_400_000;
const defaultHalfLife = 30 * dayLength;
const [left, right, top, bottom] = [38, 330, 22, 130];

/**
 * The API does not tell the half-life, but the decay so far implies it, unless that is too near 0 or 1.
 * @param {Memory} m @param {number} age
 */
function halfLifeOf(m, age) {
  const { factors: { decay }, source_type: type } = m.provenance;
  if (m.durable || type === "bootstrapped") return { halfLife: Infinity, note: t("It does not fade.") };
  if (decay > 0.999 || decay < 0.001 || age <= 0) return { halfLife: defaultHalfLife, note: t("Drawn with the default half-life of 30 days.") };
  const halfLife = age / -Math.log2(decay);
  return { halfLife, note: t("Unless it is said again, it halves every {0} days.", Number((halfLife / dayLength).toPrecision(2))) };
}

/** @param {Memory} m */
export function confidenceChart(m) {
  const { confidence, factors, observed_at: observed } = m.provenance;
  const start = Date.parse(observed);
  const now = Math.max(start, Date.now());
  const end = now + Math.max(60 * dayLength, (now - start) / 2);
  const { halfLife, note } = halfLifeOf(m, now - start);

  const x = (/** @type {number} */ time) => left + ((right - left) * (time - start)) / (end - start);
  const y = (/** @type {number} */ share) => bottom - (bottom - top) * share;
  /** @param {number} from @param {number} to */
  const curve = (from, to) => Array.from({ length: 41 }, (_, i) => {
    const time = from + ((to - from) * i) / 40;
    return `${x(time)},${y(Math.min(1, factors.base * 2 ** ((start - time) / halfLife) + factors.corroboration))}`;
  }).join(" ");

  return [
    h("p", { class: "big" }, percent(confidence)),
    svg("svg", { class: "chart", viewBox: "0 0 340 152", role: "img", "aria-label": t("Confidence over time") },
      [0, 0.5, 1].map((share) => [
        svg("line", { class: "rule", x1: left, x2: right, y1: y(share), y2: y(share) }),
        svg("text", { x: left - 6, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
      ]),
      svg("polygon", { class: "area", points: `${left},${bottom} ${curve(start, now)} ${x(now)},${bottom}` }),
      svg("polyline", { points: curve(start, now) }),
      svg("polyline", { class: "future", points: curve(now, end) }),
      svg("circle", { cx: x(now), cy: y(confidence), r: 4 }),
      svg("text", { x: x(now) + 4, y: y(confidence) - 9 }, t("now")),
      svg("text", { x: left, y: 147 }, day(start)),
      svg("text", { x: right, y: 147, "text-anchor": "end" }, day(end))),
    hint(note),
    properties([
      [t("Base"), factors.base.toFixed(2)],
      [t("Decay"), `× ${factors.decay.toFixed(2)}`],
      [t("Corroboration"), `+ ${factors.corroboration.toFixed(2)}`],
      [t("Recent use"), `+ ${factors.access.toFixed(2)}`],
    ]),
  ];
}
