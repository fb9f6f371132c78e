import { h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { t, term } from "../lib/i18n.js";
import { edgeRow } from "../parts/entities.js";
import { asOfField, checkbox, field, filterField, filterOf, kindChoice, listOf, optionsForm } from "../parts/forms.js";
import { bar, memoryRow } from "../parts/memory.js";
import { empty, heading, hint, later } from "../parts/notices.js";

/** @param {Signal[]} signals */
function signalTable(signals) {
  const most = Math.max(0.001, ...signals.map((s) => Math.abs(s.points)));
  return h("table", { class: "signals" },
    h("thead", {}, h("tr", {}, h("th", {}, t("Signal")), h("th", {}, t("Measured")), h("th", { colspan: 2 }, t("Points")))),
    h("tbody", {}, signals.map((s) => h("tr", {},
      h("td", { title: s.name }, term(s.name)),
      h("td", {}, s.value.toFixed(2)),
      h("td", {}, `${s.points > 0 ? "+" : ""}${s.points.toFixed(2)}`),
      h("td", {}, bar(Math.abs(s.points) / most, s.points < 0 ? "against" : ""))))));
}

/** @param {View} view @param {Hit} hit @param {number} rank */
const hitRow = (view, hit, rank) => h("li", {},
  memoryRow(view, hit.memory, hit.excerpt),
  h("details", { open: rank === 0 },
    h("summary", {}, t("Why no. {0}? Relevance {1}, score {2}", rank + 1, percent(hit.relevance), hit.score.toFixed(2))),
    signalTable(hit.signals ?? []),
    hit.via?.map((edge) => edgeRow(view, edge))));

/** @param {View} view */
async function results(view) {
  /** @type {{hits: Hit[], degraded: string[]}} */
  const { hits, degraded } = await view.post("search", {
    query: view.param("q"),
    kinds: listOf(view, "kinds"),
    filter: filterOf(view),
    as_of: view.param("as_of") || undefined,
    include_outdated: view.param("outdated") === "true",
    expand: view.param("expand") === "true",
    limit: 20,
    explain: true,
    // Looking must not raise a memory's confidence.
    touch: false,
  });
  return [
    degraded.includes("embedder") && hint(t("Search by meaning is missing or incomplete, so these hits rest on keywords.")),
    hits.length
      ? h("ol", { class: "list" }, hits.map((hit, rank) => hitRow(view, hit, rank)))
      : empty(t("Nothing found."), t("Try other words, or include outdated memories.")),
  ];
}

/** @param {View} view */
export const search = (view) => [
  heading(t("Search"), t("What an agent would find. Searching here changes nothing.")),
  optionsForm(view, t("Search"),
    field(view, "q", t("Question or keywords"), { type: "search", required: true, "data-focus": !view.param("q") }),
    kindChoice(view), filterField(view), asOfField(view),
    checkbox(view, "outdated", t("Include outdated")), checkbox(view, "expand", t("Follow the graph"))),
  view.param("q") ? later(() => results(view)) : empty(t("Ask in any language."), t("Press / on any page to come here.")),
];
