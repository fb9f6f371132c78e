// Headings, cards, and what stands in for content that is empty, on its way or failed.
import { ApiError } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t, term } from "../lib/i18n.js";

/** @param {string} title @param {Child} [subtitle] @param {Child} [actions] */
export const heading = (title, subtitle, actions) =>
  h("div", { class: "heading" }, h("div", {}, h("h1", {}, title), subtitle && h("div", { class: "muted" }, subtitle)), h("div", { class: "row" }, actions));

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), children);

/** @param {string} what @param {Child} [advice] */
export const empty = (what, advice) => h("div", { class: "empty" }, h("strong", {}, what), advice && h("p", {}, advice));

/** @param {Child} text */
export const hint = (text) => h("p", { class: "muted" }, text);

/** @param {unknown} error @param {() => unknown} [retry] */
export function failure(error, retry) {
  if (!(error instanceof ApiError)) console.error(error);
  const explained = error instanceof ApiError && term(error.code) !== error.code;
  return h("div", { class: "failure", role: "alert" },
    h("strong", {}, explained ? term(error.code) : t("Something went wrong.")),
    h("p", {}, error instanceof Error && error.message),
    retry && button(t("Try again"), retry));
}

/**
 * Returns a box that fills itself, so that one slow or failed part leaves the rest of a screen usable.
 * @param {() => Promise<Child>} load
 */
export function later(load) {
  const box = h("div", { class: "stack" });
  function attempt() {
    fill(box, hint(t("Loading…")));
    load().then((content) => fill(box, content), (error) => fill(box, failure(error, attempt)));
  }
  attempt();
  return box;
}

/** @param {[string, Child][]} rows Those without a value are left out. */
export const properties = (rows) =>
  h("dl", {}, rows.filter(([, value]) => value || value === 0).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));

/** @param {[string, number][]} counts */
export const figures = (counts) =>
  h("div", { class: "figures" }, counts.map(([name, count]) => h("div", {}, h("strong", {}, count.toLocaleString()), " ", name)));

/** @param {object} object */
export const json = (object) => Object.keys(object).length > 0 && h("pre", {}, JSON.stringify(object, null, 2));
