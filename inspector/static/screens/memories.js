import { link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { asOfField, choice, field, filterField, kindChoice, optionsForm } from "../parts/forms.js";
import { pagedList } from "../parts/lists.js";
import { memoryRow } from "../parts/memory.js";
import { empty, figures, heading, later } from "../parts/notices.js";

const filterNames = ["kinds", "status", "tier", "source_id", "tag", "filter", "as_of"];

/** @param {View} view */
async function totals(view) {
  const stats = await view.get("stats");
  return figures([[t("Memories"), stats.memories.total], [t("Derived"), stats.memories.derived], [t("Entities"), stats.graph.nodes], [t("Relations"), stats.graph.edges]]);
}

/** @param {View} view */
export function memories(view) {
  const filters = Object.fromEntries(filterNames.map((name) => [name, view.param(name)]));
  const filtered = Object.values(filters).some(Boolean);
  const source = filters.source_id;
  return [
    heading(t("Memories"), t("Newest first."), [
      source && view.canWrite && link(view.href("forget", "", { source }), t("Forget this source…"), "button"),
      filtered && link(view.href("memories"), t("Clear filters"), "button"),
    ]),
    !filtered && later(() => totals(view)),
    optionsForm(view, t("Filter"),
      kindChoice(view),
      choice(view, "status", t("Status"), ["current", "outranked", "superseded"]),
      choice(view, "tier", t("Confidence"), ["very_high", "high", "medium", "low", "very_low"]),
      field(view, "source_id", t("Source")), field(view, "tag", t("Tag")), filterField(view), asOfField(view)),
    pagedList((paging) => view.get("memories", { ...filters, ...paging, newest_first: true }),
      (/** @type {Memory} */ m) => memoryRow(view, m),
      filtered
        ? empty(t("No memory matches."), t("Loosen a filter. Sources and tags must match exactly."))
        : empty(t("Nothing is remembered here yet."), t("Send a conversation or a memory to this namespace, and it will appear."))),
  ];
}
