// English is written in place, and looked up in zh.js for Chinese.
import { terms } from "./terms.js";
import { zh } from "./zh.js";

const item = "stemma.language";

export const language = () => localStorage.getItem(item) ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const switchLanguage = () => localStorage.setItem(item, language() === "zh" ? "en" : "zh");

/**
 * Translates a message, and puts the values in place of {0}, {1} and so on.
 * @param {string} english
 * @param {(string | number)[]} values
 */
export function t(english, ...values) {
  const message = (language() === "zh" && zh[english]) || english;
  return message.replace(/\{(\d)\}/g, (_, i) => values[i].toLocaleString(language()));
}

/**
 * Names one of the API's values, such as a status or a signal.
 * @param {string} value
 */
export const term = (value) => (Object.hasOwn(terms, value) ? terms[value][language() === "zh" ? 1 : 0] : value);
