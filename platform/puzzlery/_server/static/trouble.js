// What the play page does when the site refuses a request for a reason that is not the game's.

import { ApiError, persist } from "./api.js";
import { showGate } from "./gate.js";
import { t } from "./text.js";

/** @typedef {ApiError & {status: number, code?: string, field?: string}} Refusal */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("trouble"));

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Repeats a request until it succeeds: by itself through a lost connection, and otherwise each
 * time that the player says so.
 * @template T
 * @param {() => Promise<T>} attempt It must be safe to repeat.
 * @param {(waiting?: boolean) => void} onWait
 * @param {{isMove?: boolean}} options A move may also be refused by the rules, or taken back.
 * @returns {Promise<T>}
 */
export async function insist(attempt, onWait, { isMove = false } = {}) {
  for (;;) {
    try {
      return await persist(attempt, onWait);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const refusal = /** @type {Refusal} */ (error);
      if (showGate(refusal)) throw error;
      if (isMove && (isIllegal(refusal) || isOutOfDate(refusal))) throw error;
      if ((await ask(refusal, isMove)) === "take-back" && isMove) {
        throw Object.assign(new Error(t("trouble.taken-back")), { code: "taken-back" });
      }
    }
  }
}

/** @param {Refusal} refusal */
const isIllegal = ({ status, code }) => status === 422 && Boolean(code);

/**
 * Whether the play has moved on, or ended, since this page last saw it.
 * @param {Refusal} refusal
 */
export const isOutOfDate = ({ status, field, code }) =>
  status === 409 && (field === "index" || code === "abandoned" || code === "resigned");

/** @param {Refusal} refusal */
function kindOf({ status, code }) {
  if (code === "voided") return "voided";
  if (status === 401) return "signed-out";
  if (status === 404) return "not-yours";
  return status >= 500 || code === "game-broken" ? "fault" : "refused";
}

/**
 * Requests that fail together share the dialog, and a move's failure is the one that it tells.
 * @param {Refusal} refusal
 * @param {boolean} isMove
 * @returns {Promise<string>} The value of the button that was pressed.
 */
function ask(refusal, isMove) {
  if (isMove || !dialog.open) {
    const kind = kindOf(refusal);
    byId("trouble-title").textContent = t(`trouble.${kind}`);
    byId("trouble-about").textContent = kind === "refused" ? refusal.message : t(`trouble.${kind}.about`);
    for (const part of dialog.querySelectorAll("[data-kinds]")) {
      if (!(part instanceof HTMLElement)) continue;
      const isOffered = part.dataset.kinds?.split(" ").includes(kind);
      part.hidden = !isOffered || (part.hasAttribute("data-for-move") && !isMove);
    }
  }
  dialog.returnValue = "";
  if (!dialog.open) {
    // A text field that gets its focus back from a tapped dialog has no caret, and takes no typing.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    dialog.showModal();
  }
  return new Promise((chosen) => dialog.addEventListener("close", () => chosen(dialog.returnValue), { once: true }));
}
