// Asks a player, in their own language, before a button does something that is hard to undo.

import { agrees } from "./confirming.js";
import { t } from "./text.js";

/**
 * The question is in the element's `data-question` and `data-effect`. With none, the answer is yes.
 * @param {HTMLElement} element A button, or a form with one button.
 * @returns {Promise<boolean>}
 */
export async function mayGoAhead(element) {
  const { question, effect = "" } = element.dataset;
  const button = element.querySelector("button") ?? element;
  return !question || agrees(question, String(button.textContent).trim(), effect, t("dialog.cancel"));
}
