import { h, link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pagedList } from "../parts/lists.js";
import { badge, sourceLink } from "../parts/memory.js";
import { empty, heading } from "../parts/notices.js";

/** @param {View} view @param {{id: string, memories: number, revoked?: boolean}} source */
const sourceRow = (view, { id, memories, revoked }) => h("div", { class: "row" },
  view.screen === "conversations" ? link(view.href("conversations", id), id) : sourceLink(view, id),
  h("small", { class: "muted" }, t("Memories: {0}", memories)),
  revoked ? badge("revoked") : view.canWrite && link(view.href("forget", "", { source: id }), t("Forget…"), "button aside"));

/** Lists all sources, or those that are conversations. @param {View} view */
export const sources = (view) => [
  heading(t("Sources"), t("The conversations, documents and tools that memories came from."),
    [["sources", t("All")], ["conversations", t("Conversations")]].map(([screen, label]) =>
      h("a", { href: view.href(screen), class: "button", "aria-current": screen === view.screen && "page" }, label))),
  pagedList((paging) => view.get(view.screen, paging), (/** @type {Source} */ source) => sourceRow(view, source),
    empty(t("No sources yet."), t("Send a conversation or a memory to this namespace, and it will appear."))),
];
