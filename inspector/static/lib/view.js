// The address of a screen is #/NAMESPACE/SCREEN/ID?OPTIONS. A fragment reaches no server's log.
import { call, queryString } from "./api.js";

export const segment = encodeURIComponent;

/** Draws the current screen anew. */
export const refresh = () => void window.dispatchEvent(new HashChangeEvent("hashchange"));

/** @param {string} address */
export function navigate(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

/** @param {string} part */
function decode(part) {
  try {
    const name = decodeURIComponent(part);
    // These would lead a request to another route.
    return name === "." || name === ".." ? "" : name;
  } catch {
    return part;
  }
}

/** What a screen is asked to show, who asks, and the way to that namespace's routes. */
export class View {
  actor = "";
  role = "";

  /** @param {string} address */
  constructor(address) {
    const [path, ...query] = address.replace(/^#\/?/, "").split("?");
    const [namespace = "", screen = "", id = ""] = path.split("/").map(decode);
    this.namespace = namespace;
    this.screen = screen || "memories";
    this.id = id;
    this.params = new URLSearchParams(query.join("?"));
  }

  get canWrite() {
    return this.role === "write" || this.role === "admin";
  }

  /** @param {string} name */
  param(name) {
    return this.params.get(name) ?? "";
  }

  /** @param {string} screen @param {string} id @param {Query} query */
  href(screen, id = "", query = {}) {
    return `#/${segment(this.namespace)}/${screen}${id && `/${segment(id)}`}${queryString(query)}`;
  }

  /** @param {string} screen @param {string} id @param {Query} query */
  go(screen, id = "", query = {}) {
    navigate(this.href(screen, id, query));
  }

  /** @param {string} path @param {Query} [query] */
  get(path, query) {
    return call("GET", `namespaces/${segment(this.namespace)}/${path}`, query);
  }

  /** @param {string} path @param {object} body */
  post(path, body = {}) {
    return call("POST", `namespaces/${segment(this.namespace)}/${path}`, {}, body);
  }

  /** @param {string} id @returns {Promise<Memory>} */
  memory(id) {
    return this.get(`memories/${segment(id)}`);
  }

  /** Names a source for one decision made here, so that revoking it takes back that one alone. */
  newSource() {
    return `inspector/${this.actor}/${new Date().toISOString()}`;
  }
}
