// The graph around one entity. Each expansion reads one page of edges, however many the entity has.
import { GraphDrawing } from "../draw/graph.js";
import { button, fill, h, link } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { refresh, segment } from "../lib/view.js";
import { confirmMerge, edgeRow, graphTabs } from "../parts/entities.js";
import { asOfField, checkbox, confirmChange, field, form, optionsForm } from "../parts/forms.js";
import { card, failure, heading, hint, json, properties } from "../parts/notices.js";

const edgesPerExpansion = 12;
const maxNodes = 150;
const maxExpansionsInLink = 30;

/** @param {View} view @param {Entity} start */
async function explorer(view, start) {
  const options = { as_of: view.param("as_of"), rel: view.param("rel"), include_outdated: view.param("include_outdated") };
  /** @type {Map<string, string | undefined>} The next cursor of each entity that has been expanded. */
  const cursors = new Map();
  /** @type {string[]} */
  const opened = [];
  const hasMore = (/** @type {string} */ id) => !cursors.has(id) || Boolean(cursors.get(id));
  const status = h("div", { role: "status" });
  const relations = h("ul", { class: "list" });
  const drawing = new GraphDrawing(start, expand);
  const isFull = () => drawing.nodes.size >= maxNodes;

  /** @param {string} id */
  async function read(id) {
    /** @type {Page<Edge>} */
    const page = await view.get("traverse", { start: id, direction: "both", limit: edgesPerExpansion, cursor: cursors.get(id), ...options });
    cursors.set(id, page.next_cursor);
    drawing.add(page.items);
  }

  /** @param {string} [centre] */
  function show(centre) {
    drawing.draw(hasMore, centre);
    fill(relations, [...drawing.edges.values()].map((edge) => h("li", {}, edgeRow(view, edge))));
    const advice = isFull() ? t("The drawing is full. Open an entity below to go on from there.") : t("Select an entity with a + to see more of its relations.");
    fill(status, hint(drawing.edges.size ? [t("Relations drawn: {0}.", drawing.edges.size), " ", advice] : t("It has no such relations at this time.")));
  }

  /** @param {EntityName} entity */
  async function expand({ id }) {
    if (!hasMore(id) || isFull()) return;
    try {
      await read(id);
      opened.push(id);
      if (drawing.element.isConnected) history.replaceState(null, "", view.href("graph", view.id, { ...options, open: opened }));
      show(id);
    } catch (error) {
      fill(status, failure(error));
    }
  }

  await read(start.id);
  for (const id of view.params.getAll("open").slice(0, maxExpansionsInLink)) {
    if (!drawing.nodes.has(id) || !hasMore(id) || isFull()) continue;
    await read(id);
    opened.push(id);
  }
  show();
  return { picture: h("div", { class: "card" }, drawing.element, status), relations };
}

/** @param {View} view @param {EntityName} merged */
const mergedRow = (view, merged) => h("div", { class: "row" }, merged.name, view.canWrite && button(t("Unmerge…"), () => confirmChange({
  title: t("Make “{0}” its own entity again?", merged.name),
  body: h("p", {}, t("Each relation returns to the entity that it named.")),
  action: t("Unmerge"),
  run: () => view.post(`entities/${segment(merged.id)}/unmerge`).then(refresh),
})));

/** @param {View} view */
export async function entity(view) {
  /** @type {Entity} */
  const e = await view.get(`entities/${segment(view.id)}`);
  const { picture, relations } = await explorer(view, e);
  return [
    heading(e.name, e.type, graphTabs(view)),
    optionsForm(view, t("Draw"), asOfField(view), field(view, "rel", t("Only this relation")), checkbox(view, "include_outdated", t("Include outdated"))),
    picture,
    h("div", { class: "columns" },
      card(t("Relations"), relations),
      card(t("Details"),
        properties([
          [t("Aliases"), e.aliases.join(", ")],
          [t("Memories"), e.memory_count],
          [t("Sources"), e.source_count],
          [t("Merged into it"), e.merged?.map((merged) => mergedRow(view, merged))],
        ]),
        json(e.meta),
        h("div", { class: "row" },
          link(view.href("people", e.id), t("Profile"), "button"),
          link(view.href("path", "", { from: `${e.name}#${e.type}` }), t("Path from here"), "button")),
        view.canWrite && form(field(view, "into", t("Merge it into"), { required: true }), t("Merge…"), ({ into }) => confirmMerge(view, e, into, into)))),
  ];
}
