// What surrounds every screen: the namespace, the menu and the preferences.
import { dropKey, hasKey } from "../lib/api.js";
import { button, h, link } from "../lib/dom.js";
import { language, switchLanguage, t, term } from "../lib/i18n.js";
import { refresh } from "../lib/view.js";

const themeItem = "stemma.theme";

const theme = () => localStorage.getItem(themeItem) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

function themeButton() {
  const label = () => (theme() === "dark" ? t("Light") : t("Dark"));
  const element = button(label(), () => {
    localStorage.setItem(themeItem, theme() === "dark" ? "light" : "dark");
    applyTheme();
    element.textContent = label();
  });
  return element;
}

/** @param {View} view */
function menu(view) {
  // A label, its screen, and the other screens that belong under it.
  const entries = [
    [t("Memories"), "memories"],
    [t("Search"), "search"],
    [t("People"), "people"],
    [t("Graph"), "graph", "path", "duplicates"],
    [t("Conflicts"), "conflicts"],
    [t("Recalls"), "recalls"],
    [t("Sources"), "sources", "conversations"],
    ...(view.canWrite ? [[t("Forget"), "forget"]] : []),
    [t("Receipts"), "receipts"],
  ];
  return h("nav", {}, entries.map(([label, ...screens]) =>
    h("a", { href: view.href(screens[0]), "aria-current": screens.includes(view.screen) && "page" }, label)));
}

/** @param {View} view @param {HTMLElement} main */
export function shell(view, main) {
  const inNamespace = Boolean(view.namespace && view.role);
  const header = h("header", {},
    button(t("Skip to content"), () => main.focus(), "skip"),
    link("#/", [h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "Stemma"], "brand"),
    inNamespace && [link("#/", [h("small", {}, t("Namespace")), h("strong", {}, view.namespace)], "namespace"), menu(view)],
    h("div", { class: "preferences" },
      inNamespace && h("small", { class: "muted" }, view.actor, " · ", term(view.role)),
      button(language() === "zh" ? "English" : "中文", () => {
        switchLanguage();
        refresh();
      }),
      themeButton(),
      hasKey() && button(t("Sign out"), () => {
        dropKey();
        refresh();
      })));
  return [header, main];
}
