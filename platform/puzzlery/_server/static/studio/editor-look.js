// The Look pane: the open file's look as it is typed, and a real game in it once it is saved.

import { call } from "../api.js";
import { url } from "../url.js";
import { showLook } from "./look-sample.js";

const pane = /** @type {HTMLElement} */ (document.getElementById("look"));
const play = /** @type {HTMLButtonElement} */ (pane.querySelector("button"));
const note = /** @type {HTMLElement} */ (pane.querySelector("[role=status]"));

/** @type {import("./look-sample.js").LookPreview | null} */
let shown = null;

/** Call this when another file opens, since its preview may be slow to come, or may fail. */
export function hideLook() {
  shown = null;
  pane.hidden = true;
}

/**
 * @param {object} request The drafts, as the editor sends them for review.
 * @param {boolean} isSaved
 * @param {AbortSignal} signal
 */
export async function previewLook(request, isSaved, signal) {
  shown = await call("POST", "/internal/studio/editor/look", request, signal);
  pane.hidden = !shown;
  if (!shown) return;
  showLook(shown);
  play.disabled = !(isSaved && shown.isInUse);
  const needed = shown.isInUse ? "Save to staging" : "Name this stylesheet in a config’s or variant’s look";
  note.textContent = play.disabled ? `${needed} to play a real game in it.` : "";
}

play.addEventListener("click", async () => {
  note.textContent = "Making a puzzle…";
  try {
    const wish = { game: shown?.game, variant: shown?.variant };
    const puzzle = await call("POST", "/internal/studio/generated-plays", wish, undefined);
    location.assign(url(`/play/${puzzle.id}`));
  } catch (error) {
    note.textContent = /** @type {Error} */ (error).message;
  }
});
