// Resigning a match, the card that tells how it ended, and its rematch.

import { call, persist } from "./api.js";
import { reducedMotion } from "./dom.js";
import { t } from "./text.js";
import { insist } from "./trouble.js";
import { url } from "./url.js";

// An offer usually comes soon after the end, so the page looks less often as time passes.
const FIRST_LOOK_MS = 1_500;
const LONGEST_WAIT_MS = 30_000;
const SLOWING = 1.1;

/**
 * @typedef {{id: number, match: {players: (object | null)[], rematch: {status: string} | null}}} Play
 * @typedef {(waiting?: boolean) => void} OnWait
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {{latest: () => Play, catchUp: () => Promise<void>, onWait: OnWait}} page */
export function offerResignation({ latest, catchUp, onWait }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("resignation"));
  byId("resign").hidden = false;
  byId("resign").addEventListener("click", () => {
    const key = latest().match.players[1] ? "match.resign" : "match.cancel";
    byId("resignation-title").textContent = t(`${key}.heading`);
    byId("resignation-about").textContent = t(`${key}.about`);
    byId("confirm-resignation").textContent = t(key);
    dialog.returnValue = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", async () => {
    if (dialog.returnValue !== "resign") return;
    await insist(() => call("POST", `/api/v1/plays/${latest().id}/resign`), onWait);
    await catchUp();
  });
}

/** @param {Play} play @param {{toast: (text: string) => void, onWait: OnWait}} page */
export async function showEnding(play, { toast, onWait }) {
  const panel = byId("results");
  const draw = async () => {
    panel.innerHTML = await insist(() => call("GET", `/internal/plays/${play.id}/ending`), onWait);
    panel.querySelector("button")?.addEventListener("click", askForRematch);
  };

  async function askForRematch() {
    panel.querySelector("button")?.setAttribute("disabled", "");
    try {
      const puzzle = await persist(() => call("POST", `/api/v1/plays/${play.id}/rematch`), onWait);
      location.assign(url(`/play/${puzzle.id}`));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
      await draw();
    }
  }

  for (const id of ["resign", "rival"]) byId(id).hidden = true;
  for (const id of ["resignation", "invitation"]) /** @type {HTMLDialogElement} */ (byId(id)).close();
  await draw();
  panel.hidden = false;
  byId("play").classList.add("finished");
  panel.querySelector("h2")?.focus({ preventScroll: true });
  const reveal = () => panel.scrollIntoView({ block: "nearest", behavior: reducedMotion ? "instant" : "smooth" });
  reveal();
  // The Back button may bring this page back as it was left, with its button disabled.
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
  watchRematch(play, async () => {
    await draw();
    // An offer makes the panel taller, which would push its button off the screen.
    if (panel.querySelector(".offer")) reveal();
    byId("announcer").textContent = panel.querySelector(".offer")?.textContent ?? "";
  });
}

/** @param {Play} play @param {() => Promise<void>} onChange */
async function watchRematch(play, onChange) {
  let status = play.match.rematch?.status;
  for (let wait = FIRST_LOOK_MS; status && status !== "accepted"; wait = Math.min(wait * SLOWING, LONGEST_WAIT_MS)) {
    await new Promise((look) => setTimeout(look, wait));
    // A failed look can be passed over, since the next one makes it good.
    const seen = document.hidden ? null : await call("GET", `/api/v1/plays/${play.id}`).catch(() => null);
    if (!seen || seen.match.rematch?.status === status) continue;
    status = seen.match.rematch?.status;
    await onChange();
  }
}
