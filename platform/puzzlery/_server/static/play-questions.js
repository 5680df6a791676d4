// What the play page asks before a step that cannot be taken back. The server draws each
// question only where it applies.

import { call, ensurePlayer } from "./api.js";
import { url } from "./url.js";

/**
 * Resolves to the value of the button that closed the dialog, or to "" after Escape.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answered) => {
    dialog.addEventListener("close", () => answered(dialog.returnValue), { once: true });
  });
}

let hasAcceptedCost = false;

/** Whether the player still wants a hint, having seen its cost. Once they agree, it asks no more. */
export async function confirmHint() {
  const dialog = document.querySelector("dialog#hint-cost");
  if (hasAcceptedCost || !(dialog instanceof HTMLDialogElement)) return true;
  hasAcceptedCost = (await ask(dialog)) === "yes";
  return hasAcceptedCost;
}

/**
 * Offers a newcomer an easier practice game. It resolves only if they stay with this puzzle.
 * @param {string} game
 */
export async function offerWarmUp(game) {
  const dialog = document.querySelector("dialog#warm-up");
  if (!(dialog instanceof HTMLDialogElement)) return;
  while ((await ask(dialog)) === "yes") {
    try {
      await ensurePlayer();
      const options = JSON.parse(dialog.dataset.options ?? "{}");
      const puzzle = await call("POST", `/api/v1/games/${game}/practice`, { options });
      location.replace(url(`/play/${puzzle.id}`));
      // Going on would start this puzzle's clock while the browser leaves.
      await new Promise(() => {});
    } catch (error) {
      const alert = /** @type {HTMLElement} */ (dialog.querySelector("[role=alert]"));
      Object.assign(alert, { textContent: /** @type {Error} */ (error).message, hidden: false });
    }
  }
}
