import { button, h, link } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, term } from "../lib/i18n.js";
import { refresh, segment } from "../lib/view.js";
import { pagedList } from "../parts/lists.js";
import { card, empty, figures, heading, properties } from "../parts/notices.js";

/** @param {Receipt} receipt */
export const countFigures = ({ counts }) =>
  figures([[t("Deleted"), counts.deleted], [t("Weakened"), counts.weakened], [t("Entities"), counts.entities], [t("Relations"), counts.relations]]);

/** @param {View} view @param {Receipt} r */
const receiptRow = (view, r) => [
  link(view.href("receipts", r.id), term(r.operation) || r.id, "text"),
  h("div", { class: "row meta" }, moment(r.at), [r.actor, t("Memories: {0}", r.counts.deleted), r.reason].map((part) => part && h("span", {}, part))),
];

/** @param {View} view */
export const receipts = (view) => [
  heading(t("Receipts"), t("Each says that something was forgotten, and not what. Oldest first.")),
  pagedList((paging) => view.get("receipts", paging), (/** @type {Receipt} */ r) => receiptRow(view, r), empty(t("Nothing has been forgotten here."))),
];

/** @param {View} view */
export async function receipt(view) {
  /** @type {Receipt} */
  const r = await view.get(`receipts/${segment(view.id)}`);
  const file = `data:application/json,${encodeURIComponent(JSON.stringify(r, null, 2))}`;
  return [
    heading(t("Receipt"), null, h("a", { class: "button", href: file, download: `receipt-${r.id}.json` }, t("Download"))),
    card(term(r.operation) || t("Receipt"), countFigures(r), properties([
      ["ID", h("code", {}, r.id)],
      [t("Time"), moment(r.at)],
      [t("By"), r.actor],
      [t("Reason"), r.reason],
      [t("Search index"), r.vectors_purged ? t("Purged") : h("div", { class: "row" }, t("Not yet confirmed"), button(t("Check again"), refresh))],
    ])),
  ];
}
