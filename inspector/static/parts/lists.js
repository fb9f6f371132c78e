// Lists that fetch a page at a time, and the next one only when asked.
import { ApiError } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { failure, hint } from "./notices.js";

export const pageSize = 20;

/**
 * @template T
 * @param {(paging: {limit: number, cursor?: string}) => Promise<Page<T>>} load
 * @param {(item: T) => Child} draw
 * @param {Child} ifEmpty
 * @param {{limit?: number, style?: string}} options
 */
export function pagedList(load, draw, ifEmpty, { limit = pageSize, style = "list" } = {}) {
  const list = h("ul", { class: style });
  const foot = h("div", { class: "foot" });

  /** @param {string} [cursor] */
  async function extend(cursor) {
    fill(foot, hint(t("Loading…")));
    try {
      const page = await load({ limit, cursor });
      const rows = page.items.map((item) => h("li", { tabindex: -1 }, draw(item)));
      list.append(...rows);
      // Some routes look through a fixed number of records, so an empty page may have a next one.
      if (page.next_cursor) fill(foot, button(rows.length ? t("Show more") : t("Keep looking"), () => extend(page.next_cursor)));
      else fill(foot, !list.hasChildNodes() && ifEmpty);
      if (cursor) (rows[0] ?? foot.querySelector("button"))?.focus({ preventScroll: true });
    } catch (error) {
      fill(foot, failure(error, () => extend(cursor)));
    }
  }
  extend();
  return h("div", {}, list, foot);
}

/**
 * Lists memories by id, and reads only those that it shows.
 * @param {View} view
 * @param {(string | undefined)[]} ids An absent one has been forgotten.
 * @param {(memory: Memory, index: number) => Child} draw
 */
export function memoriesById(view, ids, draw) {
  /** @param {string | undefined} id @param {number} index */
  async function row(id, index) {
    try {
      if (id) return draw(await view.memory(id), index);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "not_found")) throw error;
    }
    return hint(t("This memory has been forgotten."));
  }
  return pagedList(async ({ limit, cursor }) => {
    const start = Number(cursor ?? 0);
    const items = await Promise.all(ids.slice(start, start + limit).map((id, i) => row(id, start + i)));
    return { items, next_cursor: start + limit < ids.length ? String(start + limit) : undefined };
  }, (item) => item, hint(t("None.")), { limit: 8 });
}
