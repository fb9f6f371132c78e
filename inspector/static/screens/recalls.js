import { h } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { field, optionsForm } from "../parts/forms.js";
import { memoriesById, pagedList } from "../parts/lists.js";
import { memoryRow } from "../parts/memory.js";
import { empty, heading } from "../parts/notices.js";

/** @param {View} view @param {Recall} recall */
const returned = (view, { hits }) => memoriesById(view, hits.map((hit) => hit.memory_id), (m, i) => [
  memoryRow(view, m),
  h("small", { class: "muted" },
    t("Score {0}, at version {1}.", (hits[i].score ?? 0).toFixed(2), hits[i].version ?? 0), " ",
    hits[i].version !== m.provenance.version && t("It has changed since.")),
]);

/** @param {View} view @param {Recall} recall */
function recallRow(view, recall) {
  const details = h("details", {},
    h("summary", {}, h("strong", {}, recall.reference ?? recall.id), " · ", moment(recall.at), " · ", t("Memories: {0}", recall.hits.length)));
  details.addEventListener("toggle", () => details.append(returned(view, recall)), { once: true });
  return details;
}

/** @param {View} view */
export const recalls = (view) => [
  heading(t("Recalls"), t("What recorded searches returned, newest first. Their queries are not kept.")),
  optionsForm(view, t("Filter"), field(view, "reference", t("Reference")), field(view, "memory_id", t("Memory ID"))),
  pagedList((paging) => view.get("recalls", { reference: view.param("reference"), memory_id: view.param("memory_id"), ...paging }),
    (/** @type {Recall} */ recall) => recallRow(view, recall),
    empty(t("No recalls found."), t("A search or a context is recorded when it is sent with record set to true."))),
];
