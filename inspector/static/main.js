// Draws the screen that the address names, and again whenever the address changes.
import { ApiError, call } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { language, t } from "./lib/i18n.js";
import { View, refresh } from "./lib/view.js";
import { empty, failure, heading } from "./parts/notices.js";
import { applyTheme, shell } from "./parts/shell.js";
import { conflicts } from "./screens/conflicts.js";
import { conversation } from "./screens/conversation.js";
import { duplicates } from "./screens/duplicates.js";
import { entities } from "./screens/entities.js";
import { entity } from "./screens/entity.js";
import { forget } from "./screens/forget.js";
import { memories } from "./screens/memories.js";
import { memory } from "./screens/memory.js";
import { namespaces } from "./screens/namespaces.js";
import { path } from "./screens/path.js";
import { people, person } from "./screens/people.js";
import { recalls } from "./screens/recalls.js";
import { receipt, receipts } from "./screens/receipts.js";
import { search } from "./screens/search.js";
import { signIn } from "./screens/sign-in.js";
import { sources } from "./screens/sources.js";

/** @typedef {(view: View) => Child | Promise<Child>} Screen */

/** Each name has a screen for the address without an id, and may have one for the address with it. */
const screens = new Map(/** @type {[string, Screen[]][]} */ ([
  ["memories", [memories, memory]],
  ["search", [search]],
  ["people", [people, person]],
  ["graph", [entities, entity]],
  ["path", [path]],
  ["duplicates", [duplicates]],
  ["conflicts", [conflicts]],
  ["recalls", [recalls]],
  ["sources", [sources]],
  ["conversations", [sources, conversation]],
  ["forget", [forget]],
  ["receipts", [receipts, receipt]],
]));

/** @param {View} view */
async function content(view) {
  const key = await call("GET", "key", { namespace: view.namespace });
  view.actor = key.actor;
  view.role = key.role;
  if (!view.namespace) return namespaces(view);
  if (!view.role) {
    return [heading(view.namespace), empty(t("This key may not read this namespace."), t("Pick another namespace, or sign in with another key."))];
  }
  const screen = screens.get(view.screen)?.[view.id ? 1 : 0];
  return screen ? screen(view) : [heading(t("Not found")), empty(t("There is no such page."), t("Check the link, or pick a page from the menu."))];
}

let renders = 0;

async function render() {
  const turn = ++renders;
  const view = new View(location.hash);
  const body = await content(view).catch((error) =>
    error instanceof ApiError && error.status === 401 ? signIn() : [heading(t("This page can't be shown")), failure(error, refresh)]);
  if (turn !== renders) return;

  const main = h("main", { tabindex: -1 }, body);
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.body.replaceChildren(...shell(view, main));
  // The title names no stored text, since the browser's history would outlive its forgetting.
  document.title = [document.querySelector("nav [aria-current]")?.textContent, "Stemma"].filter(Boolean).join(" · ");
  window.scrollTo(0, 0);
  const first = main.querySelector("[data-focus]");
  if (first instanceof HTMLElement) first.focus();
  else if (turn > 1) main.focus({ preventScroll: true });
}

window.addEventListener("hashchange", render);
window.addEventListener("keydown", (event) => {
  const view = new View(location.hash);
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (event.key === "/" && view.namespace && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    view.go("search");
  }
});
applyTheme();
render();
