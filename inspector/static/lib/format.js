import { h } from "./dom.js";
import { language } from "./i18n.js";

/** @param {number} share From 0 to 1. */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string | number} time */
export const day = (time) => new Date(time).toLocaleDateString(language(), { dateStyle: "medium" });

/** @param {string} time */
export const moment = (time) =>
  h("time", { datetime: time, title: time }, new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }));

/**
 * Cuts a text to a width in Latin letters, of which a Chinese character takes two.
 * @param {string} text
 * @param {number} width
 */
export function clip(text, width) {
  let kept = "";
  for (const character of text) {
    width -= character > "\u2e7f" ? 2 : 1;
    if (width < 0) return `${kept}…`;
    kept += character;
  }
  return kept;
}
