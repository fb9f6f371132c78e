// A memory's page, which answers "why is this believed?".
import { confidenceChart } from "../draw/confidence.js";
import { lineageDrawing } from "../draw/lineage.js";
import { h, link } from "../lib/dom.js";
import { clip, moment } from "../lib/format.js";
import { t, term } from "../lib/i18n.js";
import { segment } from "../lib/view.js";
import { memoriesById, pagedList } from "../parts/lists.js";
import { badge, badges, memoryRow, sourceLink, tagLinks } from "../parts/memory.js";
import { card, heading, hint, json, later, properties } from "../parts/notices.js";
import { turnBubble } from "./conversation.js";

const titleWidth = 160;
const relativesEachWay = 10;

/** @param {View} view @param {NonNullable<Memory["quotes"]>} quotes */
const quotesCard = (view, quotes) => card(t("In their own words"),
  memoriesById(view, quotes.map((quote) => quote.memory_id), (turn, i) => [turnBubble(view, turn, quotes[i].text), conversationLink(view, turn)]));

/** @param {View} view @param {Memory} turn */
const conversationLink = (view, { id, provenance: { sources: [source] } }) =>
  link(view.href("conversations", source, { turn: id }), t("Read the conversation {0}", source), "aside");

/** @param {View} view @param {Memory} m */
async function lineage(view, m) {
  /** @type {Lineage} */
  const l = await view.get(`memories/${segment(m.id)}/lineage`, { limit: relativesEachWay });
  if (!l.edges.length) return hint(t("It was derived from nothing, and nothing from it."));
  const ids = new Set(l.edges.flatMap((edge) => [edge.parent, edge.child]));
  const relatives = await Promise.all([...ids].map((id) => (id === m.id ? m : view.memory(id))));
  return [
    lineageDrawing(view, relatives, l.edges),
    hint([t("Ancestors: {0}. Descendants: {1}.", l.ancestor_count, l.descendant_count), " ", l.truncated && t("The nearest are drawn. Open one to go on.")]),
  ];
}

/** @param {View} view @param {Version} v */
const versionRow = (view, v) => [
  h("div", { class: "row meta" }, h("strong", {}, `v${v.version}`), badge(v.event), moment(v.at), v.source_id && sourceLink(view, v.source_id)),
  v.text && h("p", { class: "text" }, v.text),
];

/** @param {View} view @param {Memory} m */
const detailsCard = (view, m) => card(t("Details"),
  properties([
    ["ID", h("code", {}, m.id)],
    [t("Speaker"), m.speaker],
    [t("Observed"), moment(m.provenance.observed_at)],
    [t("Expires"), m.expires_at && moment(m.expires_at)],
    [t("Claim"), m.claim && [h("code", {}, m.claim.key), " = ", m.claim.value]],
    [t("Tags"), m.provenance.tags.length > 0 && h("div", { class: "row" }, tagLinks(view, m))],
  ]),
  json(m.metadata));

/** @param {View} view */
export async function memory(view) {
  const m = await view.memory(view.id);
  const title = clip(m.text, titleWidth);
  const row = (/** @type {Memory} */ other) => memoryRow(view, other);
  /** @param {string} name @param {string[]} ids */
  const related = (name, ids) => ids.length > 0 && card(name, memoriesById(view, ids, row));
  /** @template T @param {string} route @param {(item: T) => Child} draw @param {Query} query */
  const list = (route, draw, query = {}) =>
    pagedList((paging) => view.get(`memories/${segment(m.id)}/${route}`, { ...paging, ...query }), draw, hint(t("None.")), { limit: 8 });

  return [
    heading(title, h("div", { class: "row" }, badges(m), m.status === "current" && !m.expired && badge("current"), term(m.provenance.source_type)), [
      link(view.href("recalls", "", { memory_id: m.id }), t("When was it recalled?"), "button"),
      view.canWrite && link(view.href("forget", "", { ids: m.id }), t("Forget…"), "button"),
    ]),
    h("div", { class: "columns" },
      h("div", { class: "stack" },
        title !== m.text && card(t("Full text"), h("p", { class: "text" }, m.text)),
        m.kind === "turn" && card(t("Conversation"), conversationLink(view, m)),
        m.quotes && quotesCard(view, m.quotes),
        related(t("Replaced by"), [...m.superseded_by, ...m.outranked_by]),
        related(t("Replaces"), m.supersedes),
        card(t("Lineage"), later(() => lineage(view, m))),
        m.claim && card(t("Rivals"), list("rivals", row)),
        card(t("History"), list("history", (/** @type {Version} */ v) => versionRow(view, v), { newest_first: true }))),
      h("div", { class: "stack" },
        card(t("Confidence"), confidenceChart(m)),
        card(t("Sources"), list("sources", (/** @type {{id: string}} */ source) => sourceLink(view, source.id))),
        detailsCard(view, m))),
  ];
}
