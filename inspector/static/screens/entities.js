import { t } from "../lib/i18n.js";
import { entityTile, graphTabs } from "../parts/entities.js";
import { field, optionsForm } from "../parts/forms.js";
import { pagedList } from "../parts/lists.js";
import { empty, heading } from "../parts/notices.js";

/** @param {View} view */
export const entities = (view) => [
  heading(t("Graph"), t("Pick an entity to draw what surrounds it."), graphTabs(view)),
  optionsForm(view, t("Find"), field(view, "q", t("Name or alias")), field(view, "type", t("Type"))),
  pagedList((paging) => view.get("entities", { q: view.param("q"), type: view.param("type"), ...paging }),
    (/** @type {Entity} */ e) => entityTile(view.href("graph", e.id), e),
    empty(t("No entities found."), t("They come from facts, and from memories that assert relations.")),
    { style: "tiles" }),
];
