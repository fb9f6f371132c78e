// What the screens of the entity graph share.
import { h, link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { segment } from "../lib/view.js";
import { confirmChange } from "./forms.js";
import { badge } from "./memory.js";

/** @param {Edge} e @returns {EntityName[]} */
export const endsOf = (e) => [
  { id: e.source, name: e.source_name, type: e.source_type },
  { id: e.target, name: e.target_name, type: e.target_type },
];

/** @param {View} view @param {EntityName} e */
export const entityLink = (view, e) =>
  h("span", {}, link(view.href("graph", e.id, { as_of: view.param("as_of") }), e.name), " ", h("small", { class: "muted" }, e.type));

/** @param {string} href @param {Entity} e */
export const entityTile = (href, e) =>
  link(href, [h("strong", {}, e.name), h("small", { class: "muted" }, e.type, " · ", t("Memories: {0}", e.memory_count))]);

/** @param {View} view @param {Edge} e */
export function edgeRow(view, e) {
  const [source, target] = endsOf(e);
  return h("div", { class: "row" },
    entityLink(view, source), h("code", {}, e.rel, " →"), entityLink(view, target),
    e.status === "outdated" && badge(e.status),
    e.memories.length > 0 && link(view.href("memories", e.memories[0]), t("Why?"), "aside"));
}

/** @param {View} view */
export const graphTabs = (view) =>
  [["graph", t("Entities")], ["path", t("Find a path")], ["duplicates", t("Duplicates")]].map(([screen, label]) =>
    h("a", { href: view.href(screen), class: "button", "aria-current": screen === view.screen && !view.id && "page" }, label));

/** @param {View} view @param {EntityName} entity @param {string} into An id or a name. @param {string} intoName */
export function confirmMerge(view, entity, into, intoName) {
  confirmChange({
    title: t("Merge “{0}” into “{1}”?", entity.name, intoName),
    body: h("p", {}, t("Either name will then find one entity, with the relations of both. You can undo this on its page.")),
    action: t("Merge"),
    async run() {
      const merged = await view.post(`entities/${segment(entity.id)}/merge`, { into, source_id: view.newSource() });
      view.go("graph", merged.id);
    },
  });
}
