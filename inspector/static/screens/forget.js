// Forgetting takes three steps: choose, preview, confirm. A link leads no further than the preview.
import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { refresh, segment } from "../lib/view.js";
import { checkbox, confirmChange, field, filterField, filterOf, form, kindChoice, listOf, optionsForm } from "../parts/forms.js";
import { memoriesById } from "../parts/lists.js";
import { memoryRow } from "../parts/memory.js";
import { card, empty, failure, heading, hint, later } from "../parts/notices.js";
import { countFigures } from "./receipts.js";

const conditions = ["mentions", "entity", "ids", "tags", "kinds", "filter", "observed_after", "observed_before"];

/** Returns the route and the body that the address asks for. @param {View} view */
function requestOf(view) {
  if (view.param("source")) {
    return { route: `sources/${segment(view.param("source"))}/revoke`, body: { keep_corroborated: view.param("keep") === "true" } };
  }
  const select = {
    mentions: listOf(view, "mentions"),
    ids: listOf(view, "ids"),
    tags: listOf(view, "tags"),
    kinds: listOf(view, "kinds"),
    filter: filterOf(view),
    entity: view.param("entity") || undefined,
    observed_after: view.param("observed_after") || undefined,
    observed_before: view.param("observed_before") || undefined,
  };
  return { route: "forget", body: { select, cascade: view.param("keep_derived") !== "true", with_turns: view.param("keep_turns") !== "true" } };
}

/** @param {View} view */
async function preview(view) {
  const { route, body } = requestOf(view);
  /** @type {Plan} */
  const plan = await view.post(route, { ...body, dry_run: true });
  const source = view.param("source");
  if (!source && !Object.values(plan.counts).some(Boolean)) return empty(t("Nothing would be forgotten."), t("No memory meets all the conditions."));

  const row = (/** @type {Memory} */ m) => memoryRow(view, m);
  const box = card(t("What would go"),
    source && hint(t("The source {0} will also be blocked from writing again.", source)),
    countFigures(plan),
    plan.deleted.length > 0 && [h("h3", {}, t("To be deleted")), memoriesById(view, plan.deleted, row)],
    plan.weakened.length > 0 && [h("h3", {}, t("To stay, with less support")), memoriesById(view, plan.weakened, row)],
    form(h("label", {}, t("Reason for the receipt: a ticket's number, not a name"), h("input", { name: "reason", autocomplete: "off" })),
      t("Forget…"), ({ reason }) => confirmChange({
        title: t("Forget this for good?"),
        body: [countFigures(plan), h("p", {}, t("This can't be undone."))],
        action: t("Forget for good"),
        style: "danger",
        run: () => carryOut(reason),
      })));

  /** @param {string} reason */
  async function carryOut(reason) {
    try {
      const receipt = await view.post(route, { ...body, reason, expect: plan.plan });
      // Replacing the address keeps the selector's strings from the Back button.
      location.replace(view.href("receipts", receipt.id));
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "plan_changed")) throw error;
      fill(box, failure(error, refresh));
    }
  }
  return box;
}

/** @param {View} view */
export function forget(view) {
  if (!view.canWrite) return [heading(t("Forget")), empty(t("This key may only read."), t("Forgetting needs a key with the role write."))];
  const chosen = ["source", ...conditions].some((name) => view.param(name));
  const chooser = h("div", { class: "columns reversed" },
    card(t("A source"), hint(t("All that came from it goes, and all that was derived from that.")),
      optionsForm(view, t("Preview source"), field(view, "source", t("Source"), { required: true }), checkbox(view, "keep", t("Keep what other sources said too")))),
    card(t("A selection"), hint(t("The memories that meet all the conditions you give.")),
      optionsForm(view, t("Preview selection"),
        field(view, "mentions", t("Mentions")), field(view, "entity", t("Entity")), field(view, "ids", t("Memory ID")), field(view, "tags", t("Tag")),
        kindChoice(view), filterField(view),
        field(view, "observed_after", t("Observed from"), { type: "date" }), field(view, "observed_before", t("Observed before"), { type: "date" }),
        checkbox(view, "keep_derived", t("Keep derived memories")), checkbox(view, "keep_turns", t("Keep the turns behind facts")))));
  return [heading(t("Forget"), t("Nothing goes until you have seen it and confirmed.")), chosen && later(() => preview(view)), chooser];
}
