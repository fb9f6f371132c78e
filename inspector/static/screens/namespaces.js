import { call } from "../lib/api.js";
import { h, link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { navigate, segment } from "../lib/view.js";
import { field, form } from "../parts/forms.js";
import { pagedList } from "../parts/lists.js";
import { empty, heading } from "../parts/notices.js";

/** @param {string} namespace */
const addressOf = (namespace) => `#/${segment(namespace)}/memories`;

/** @param {View} view */
export const namespaces = (view) => [
  heading(t("Namespaces"), t("See what your agents remember, and why they believe it.")),
  form(field(view, "name", t("Open by name"), { required: true }), t("Open"), ({ name }) => navigate(addressOf(name))),
  pagedList((paging) => call("GET", "namespaces", paging),
    (/** @type {{id: string}} */ n) => link(addressOf(n.id), h("strong", {}, n.id)),
    empty(t("No namespaces yet."), t("One appears with its first memory. To see an example, run: stemma demo")),
    { style: "tiles", limit: 48 }),
];
