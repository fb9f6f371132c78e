// A memory as it appears in a list.
import { h, link, svg } from "../lib/dom.js";
import { clip, moment, percent } from "../lib/format.js";
import { t, term } from "../lib/i18n.js";

/** @param {string} value One of the API's values. */
export const badge = (value) => h("span", { class: "badge", "data-value": value }, term(value));

/** @param {Memory} m */
export const badges = (m) =>
  [m.kind, m.status !== "current" && m.status, m.expired && "expired", m.stale && "stale", m.durable && "durable"].map((value) => value && badge(value));

/** @param {number} share From 0 to 1. @param {string} style */
export const bar = (share, style = "") =>
  svg("svg", { class: `bar ${style}`, "aria-hidden": "true" }, svg("rect", { width: percent(share), height: "100%" }));

/** @param {View} view @param {string} id */
export const sourceLink = (view, id) => link(view.href("memories", "", { source_id: id }), id);

/** @param {View} view @param {Memory} m */
export const tagLinks = (view, m) => m.provenance.tags.map((tag) => link(view.href("memories", "", { tag }), `#${tag}`, "tag"));

/** @param {View} view @param {Memory} m @param {string} text */
export function memoryRow(view, m, text = m.text) {
  const { confidence, sources, source_count: count, observed_at: observed } = m.provenance;
  return h("div", { class: "memory" },
    h("div", {},
      link(view.href("memories", m.id), clip(text, 320), "text"),
      h("div", { class: "row meta" },
        badges(m),
        m.speaker && h("span", {}, m.speaker),
        moment(observed),
        sources.length > 0 && h("span", {}, sourceLink(view, sources[0]), count > 1 && ` +${count - 1}`),
        tagLinks(view, m).slice(0, 5))),
    h("div", { class: "confidence", title: t("Confidence") }, h("span", { class: "unseen" }, t("Confidence")), percent(confidence), bar(confidence)));
}
