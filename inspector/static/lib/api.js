// Calls the public API with the user's key, which is kept for this tab only and is never in an address.

const keyItem = "stemma.key";

export const hasKey = () => sessionStorage.getItem(keyItem) !== null;

/** @param {string} key */
export const setKey = (key) => sessionStorage.setItem(keyItem, key);

export const dropKey = () => sessionStorage.removeItem(keyItem);

/** An error with one of the API's codes, or `unreachable`. */
export class ApiError extends Error {
  /** @param {number} status @param {string} code @param {string} detail */
  constructor(status, code, detail) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/**
 * Leaves out what is empty or false.
 * @param {Query} query
 */
export function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().filter(Boolean).map((value) => [name, String(value)]));
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

let pending = 0;

/** @param {number} change */
function countPending(change) {
  pending += change;
  document.documentElement.toggleAttribute("data-busy", pending > 0);
}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path Under /v1/.
 * @param {Query} query
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, query = {}, body = undefined) {
  countPending(1);
  try {
    const response = await fetch(`../v1/${path}${queryString(query)}`, {
      method,
      headers: hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(keyItem)}` } : {},
      body: body && JSON.stringify(body),
      cache: "no-store",
      // Under the page's no-referrer, some browsers send "Origin: null", which a service without keys refuses.
      referrerPolicy: "same-origin",
    }).catch(() => {
      throw new ApiError(0, "unreachable", "");
    });
    if (response.ok) return parseExactly(await response.text());
    const problem = await response.json().catch(() => ({ code: "unreachable", detail: `HTTP ${response.status}` }));
    throw new ApiError(response.status, problem.code, problem.detail);
  } finally {
    // The delay lets a request that follows from this one start first.
    setTimeout(countPending, 0, -1);
  }
}

/**
 * Parses JSON so that a long integer, such as an id in metadata, keeps its digits when it is written again.
 * @param {string} json
 */
export function parseExactly(json) {
  const { rawJSON } = /** @type {{rawJSON?: (text: string) => unknown}} */ (JSON);
  return JSON.parse(json, (_, value, /** @type {{source: string} | undefined} */ context = undefined) =>
    rawJSON && context && Number.isInteger(value) && !Number.isSafeInteger(value) ? rawJSON(context.source) : value);
}
