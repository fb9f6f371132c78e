import { button, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { confirmMerge, entityLink, graphTabs } from "../parts/entities.js";
import { pagedList } from "../parts/lists.js";
import { badge } from "../parts/memory.js";
import { empty, heading } from "../parts/notices.js";

/** @param {View} view @param {Duplicate} pair */
const pairRow = (view, { entity, into, reason }) => h("div", { class: "row" },
  entityLink(view, entity), "→", entityLink(view, into), badge(reason),
  view.canWrite && button(t("Merge…"), () => confirmMerge(view, entity, into.id, into.name), "aside"));

/** @param {View} view */
export const duplicates = (view) => [
  heading(t("Duplicates"), t("Pairs of entities that may be one."), graphTabs(view)),
  pagedList((paging) => view.get("entities/duplicates", paging), (/** @type {Duplicate} */ pair) => pairRow(view, pair),
    empty(t("No likely duplicates."), view.canWrite && t("You can merge any two entities from the page of either."))),
];
