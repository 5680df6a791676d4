// Voids and clears plays, in the queue and on a play's own page.

import { confirmedCall, Declined } from "../confirming.js";
import { act, note, say } from "./acting.js";

const judged = /** @type {HTMLElement} */ (document.getElementById("judged"));

/**
 * Resolves to the note that says what happened.
 * @param {DOMStringMap} button
 * @returns {Promise<HTMLElement>}
 */
async function decide({ clear, void: voided, game, rule }) {
  if (clear) {
    await confirmedCall("POST", `/api/v1/admin/plays/${clear}/clear`);
    return note("", "Cleared. It goes on counting.");
  }
  if (voided) {
    const { notUndone, pending } = await confirmedCall("POST", `/api/v1/admin/plays/${voided}/void`);
    if (notUndone.length) return note("warning", `Voided, but these could not be worked out again: ${notUndone.join("; ")}.`);
    if (pending) return note("", "Voided. Some results are still being worked out, as the Backfill page shows.");
    return note("", "Voided. It has left every board, streak and stat.");
  }
  const body = { game, stableID: rule, through: judged.dataset.through };
  const { cleared } = await confirmedCall("POST", "/api/v1/admin/suspect-plays/clear", body);
  return note("", cleared ? `Cleared ${cleared === 1 ? "1 play" : `${cleared} plays`}.` : "None of those is waiting any more.");
}

/** Shows the plays as they now stand. If that fails, the old ones stay, and are safe to act on. */
async function refresh() {
  const reply = await fetch(location.href, { headers: { Accept: "text/html" } }).catch(() => null);
  const fresh = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("judged");
  if (!fresh) return;
  Object.assign(judged.dataset, fresh.dataset);
  judged.replaceChildren(...fresh.childNodes);
  judged.focus({ preventScroll: true });
}

judged.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  act(button, async () => {
    try {
      const outcome = await decide(button.dataset);
      await refresh();
      say(outcome);
    } catch (error) {
      // A refusal usually means that another admin got there first.
      if (!(error instanceof Declined)) await refresh();
      throw error;
    }
  });
});
