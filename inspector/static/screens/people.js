import { Timeline } from "../draw/timeline.js";
import { h, link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { segment } from "../lib/view.js";
import { entityTile } from "../parts/entities.js";
import { asOfField, field, filterField, optionsForm } from "../parts/forms.js";
import { pagedList } from "../parts/lists.js";
import { memoryRow } from "../parts/memory.js";
import { card, empty, heading, hint } from "../parts/notices.js";

/** @param {View} view */
export const people = (view) => [
  heading(t("People"), t("What is known about someone, and since when.")),
  optionsForm(view, t("Find"), field(view, "q", t("Name or alias"))),
  pagedList((paging) => view.get("entities", { type: "person", q: view.param("q"), ...paging }),
    (/** @type {Entity} */ e) => entityTile(view.href("people", e.id), e),
    empty(t("Nobody found."), t("People appear once a conversation or a memory says something about them.")),
    { style: "tiles" }),
];

/** @param {View} view */
export async function person(view) {
  /** @type {Entity} */
  const e = await view.get(`entities/${segment(view.id)}`);
  /** @param {Query} query @returns {Promise<Page<Memory>>} */
  const profile = (query) => view.get("profile", { subject: e.id, filter: view.param("filter"), ...query });
  const timeline = new Timeline();
  /** @param {Query} paging */
  async function allTimes(paging) {
    const page = await profile({ ...paging, include_outdated: true });
    timeline.include(page.items);
    return page;
  }
  return [
    heading(e.name, [e.type, ...e.aliases.slice(0, 10)].join(" · "), [
      link(view.href("graph", e.id), t("Show in the graph"), "button"),
      view.canWrite && link(view.href("forget", "", { entity: `${e.name}#${e.type}` }), t("Forget…"), "button"),
    ]),
    optionsForm(view, t("Show"), asOfField(view), filterField(view)),
    h("div", { class: "columns even" },
      card(t("Profile"), pagedList((paging) => profile({ ...paging, as_of: view.param("as_of") }), (m) => memoryRow(view, m), hint(t("Nothing is known for this time.")))),
      card(t("Timeline"), pagedList(allTimes, (m) => timeline.row(view, m), hint(t("None."))))),
  ];
}
