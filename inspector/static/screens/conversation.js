import { h, link } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { pagedList } from "../parts/lists.js";
import { memoryRow } from "../parts/memory.js";
import { card, heading, hint } from "../parts/notices.js";

/** @param {View} view @param {Memory} turn @param {string} quote The words to mark. */
export function turnBubble(view, turn, quote = "") {
  const at = quote ? turn.text.indexOf(quote) : -1;
  const text = at < 0 ? turn.text : [turn.text.slice(0, at), h("mark", {}, quote), turn.text.slice(at + quote.length)];
  return h("div", { class: "bubble", "data-from": turn.provenance.source_type, "aria-current": turn.id === view.param("turn") && "true" },
    h("div", { class: "row meta" }, h("strong", {}, turn.speaker), link(view.href("memories", turn.id), moment(turn.provenance.observed_at))),
    h("p", { class: "text" }, text));
}

/** @param {View} view */
export function conversation(view) {
  /** @param {string} kinds @param {(m: Memory) => Child} draw @param {string} style */
  const list = (kinds, draw, style) =>
    pagedList((paging) => view.get("memories", { source_id: view.id, kinds, ...paging }), draw, hint(t("None.")), { style });
  return [
    heading(view.id, t("Conversation"), view.canWrite && link(view.href("forget", "", { source: view.id }), t("Forget this source…"), "button")),
    h("div", { class: "columns even" },
      card(t("Turns"), list("turn", (m) => turnBubble(view, m), "stack")),
      card(t("Facts learnt from it"), list("fact", (m) => memoryRow(view, m), "list"))),
  ];
}
