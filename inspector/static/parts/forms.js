import { ApiError, parseExactly } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t, term } from "../lib/i18n.js";
import { failure } from "./notices.js";

/**
 * An input that starts with the address's option of its name.
 * @param {View} view @param {string} name @param {string} label
 * @param {import("../lib/dom.js").Attributes} attributes
 */
export const field = (view, name, label, attributes = {}) =>
  h("label", {}, label, h("input", { name, value: view.param(name), autocomplete: "off", ...attributes }));

/** @param {View} view @param {string} name @param {string} label @param {string[]} values */
export const choice = (view, name, label, values) =>
  h("label", {}, label, h("select", { name },
    h("option", { value: "" }, t("Any")),
    values.map((value) => h("option", { value, selected: value === view.param(name) }, term(value)))));

/** @param {View} view @param {string} name @param {string} label */
export const checkbox = (view, name, label) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, value: "true", checked: view.param(name) === "true" }), label);

/** @param {View} view */
export const kindChoice = (view) => choice(view, "kinds", t("Kind"), ["fact", "note", "turn"]);

/** @param {View} view */
export const asOfField = (view) => field(view, "as_of", t("As of"), { type: "date" });

/** @param {View} view */
export const filterField = (view) => field(view, "filter", t("Metadata filter"), { placeholder: '{"user_id": "ada"}' });

/** @param {View} view @returns {object | undefined} */
export function filterOf(view) {
  try {
    return view.param("filter") ? parseExactly(view.param("filter")) : undefined;
  } catch {
    throw new ApiError(0, "invalid", t("The metadata filter must be a JSON object."));
  }
}

/** @param {View} view @param {string} name */
export const listOf = (view, name) => (view.param(name) ? [view.param(name)] : undefined);

/** @param {Child} fields @param {string} action @param {(values: Record<string, string>) => unknown} submit */
export function form(fields, action, submit) {
  const element = h("form", { class: "fields" }, fields, h("button", { class: "primary" }, action));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  });
  return element;
}

/**
 * A form whose values become the options of the address, so that its result can be shared.
 * @param {View} view @param {string} action @param {Child[]} fields
 */
export const optionsForm = (view, action, ...fields) => form(fields, action, (values) => view.go(view.screen, view.id, values));

/**
 * Asks before a change. The dialog stays open to show a failure.
 * @param {{title: string, body: Child, action: string, style?: string, run: () => Promise<unknown>}} question
 */
export function confirmChange({ title, body, action, style = "primary", run }) {
  const outcome = h("div");
  const proceed = button(action, async () => {
    proceed.disabled = true;
    try {
      await run();
      dialog.close();
    } catch (error) {
      fill(outcome, failure(error));
      proceed.disabled = false;
    }
  }, style);
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title },
    h("div", { class: "stack" }, h("h2", {}, title), body, outcome, h("div", { class: "row end" }, button(t("Cancel"), () => dialog.close()), proceed)));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
