import { GraphDrawing } from "../draw/graph.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { edgeRow, graphTabs } from "../parts/entities.js";
import { asOfField, field, optionsForm } from "../parts/forms.js";
import { card, empty, heading, later } from "../parts/notices.js";

const defaultHops = 4;

/** @param {View} view */
async function result(view) {
  const asOf = view.param("as_of");
  /** @type {{found: boolean, nodes: EntityName[], edges: Edge[]}} */
  const { found, nodes, edges } = await view.get("path", { from: view.param("from"), to: view.param("to"), max_depth: view.param("hops") || defaultHops, as_of: asOf });
  if (!found) return empty(t("No path joins them."), t("Allow more hops, or try another date."));
  const drawing = new GraphDrawing(nodes[0], ({ id }) => view.go("graph", id, { as_of: asOf }));
  drawing.add(edges);
  drawing.draw(() => false);
  return card(t("Hops: {0}", edges.length), drawing.element, h("ol", { class: "list" }, edges.map((edge) => h("li", {}, edgeRow(view, edge)))));
}

/** @param {View} view */
export const path = (view) => [
  heading(t("Find a path"), t("The shortest chain of relations between two entities."), graphTabs(view)),
  optionsForm(view, t("Find"),
    field(view, "from", t("From"), { required: true }), field(view, "to", t("To"), { required: true }),
    field(view, "hops", t("Hops at most"), { type: "number", min: 1, max: 15, placeholder: defaultHops }), asOfField(view)),
  view.param("from") && view.param("to") ? later(() => result(view)) : empty(t("Name two entities."), t("If a name fits several, write it as name#type.")),
];
