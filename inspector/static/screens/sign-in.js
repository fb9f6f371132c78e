import { dropKey, hasKey, setKey } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, term } from "../lib/i18n.js";
import { refresh } from "../lib/view.js";
import { form } from "../parts/forms.js";
import { heading, hint } from "../parts/notices.js";

/** Asks for a key. The address stays, so a shared link opens once the key is known. */
export function signIn() {
  const refused = hasKey();
  dropKey();
  const input = h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", autocomplete: "off", "data-focus": true });
  return h("div", { class: "card welcome" },
    heading(t("Sign in"), t("This service needs an API key.")),
    refused && h("div", { class: "failure", role: "alert" }, term("unauthenticated")),
    form(h("label", {}, t("API key"), input), t("Sign in"), ({ key }) => {
      setKey(key.trim());
      refresh();
    }),
    hint(t("The key stays in this tab, and is never part of a link.")));
}
