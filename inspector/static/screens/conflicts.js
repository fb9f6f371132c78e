import { button, h } from "../lib/dom.js";
import { clip } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { refresh } from "../lib/view.js";
import { confirmChange } from "../parts/forms.js";
import { memoriesById, pagedList } from "../parts/lists.js";
import { badge, memoryRow } from "../parts/memory.js";
import { card, empty, heading } from "../parts/notices.js";

/** Values are compared without regard to case and width. @param {string} value */
const fold = (value) => value.normalize("NFKC").toLowerCase();

/**
 * Settles a conflict by stating the chosen memory again, first-hand, as the successor of its rivals.
 * @param {View} view @param {Conflict} conflict @param {Memory} chosen @param {string} value
 */
function confirmSettling(view, conflict, chosen, value) {
  const rivals = conflict.memories.filter((_, i) => fold(conflict.values[i]) !== fold(value));
  confirmChange({
    title: t("Keep “{0}”?", clip(value, 80)),
    body: h("p", {}, t("It is stated again on your word. Memories with another value ({0}) become superseded, and are not deleted.", rivals.length)),
    action: t("Settle"),
    run: () => view.post("memories", {
      id: chosen.id,
      text: chosen.text,
      claim: chosen.claim,
      supersedes: rivals,
      durable: chosen.durable,
      expires_at: chosen.expired ? undefined : chosen.expires_at,
      source_id: view.newSource(),
      source_type: "user_input",
      is_explicit: true,
      expected_version: chosen.provenance.version,
    }).then(refresh),
  });
}

/** @param {View} view @param {Conflict} conflict */
const conflictCard = (view, conflict) => card(conflict.key, memoriesById(view, conflict.memories, (m, i) => [
  h("div", { class: "row" },
    h("strong", {}, conflict.values[i]),
    m.id === conflict.winner && badge("current"),
    view.canWrite && button(t("Keep this…"), () => confirmSettling(view, conflict, m, conflict.values[i]), "aside")),
  memoryRow(view, m),
]));

/** @param {View} view */
export const conflicts = (view) => [
  heading(t("Conflicts"), t("Memories that disagree. First-hand wins over second-hand, and then the later one.")),
  pagedList((paging) => view.get("conflicts", paging), (/** @type {Conflict} */ c) => conflictCard(view, c),
    empty(t("No conflicts."), t("One appears when two memories give one claim different values.")),
    { style: "stack", limit: 5 }),
];
