// The results panel, which the server draws.

import { call, persist } from "./api.js";
import { reducedMotion } from "./dom.js";
import { t } from "./text.js";

export async function showResults(playId, { toast, onWait, quietly = false }) {
  const panel = document.getElementById("results");
  panel.innerHTML = await persist(() => call("GET", `/internal/plays/${playId}/results`), onWait);
  panel.hidden = false;
  document.getElementById("play").classList.add("finished");
  dispatchEvent(new CustomEvent("results-shown", { detail: playId }));
  document.getElementById("share")?.addEventListener("click", () => {
    const shown = document.getElementById("share-text");
    const text = shown.textContent.trim();
    share(text, toast, () => {
      shown.closest("details").open = true;
      shown.scrollIntoView({ block: "center" });
      getSelection().selectAllChildren(shown);
    });
  });
  if (quietly) return;
  panel.querySelector("h2").focus({ preventScroll: true });
  const isBelow = panel.getBoundingClientRect().top > innerHeight / 2;
  if (!isBelow) return;
  const behavior = reducedMotion ? "instant" : "smooth";
  // After a loss the game shows the answer, so as much of it as fits stays in view.
  const afterLoss = panel.querySelector(".reward:not(.success) + .onward");
  if (afterLoss) afterLoss.scrollIntoView({ behavior, block: "end" });
  else panel.scrollIntoView({ behavior });
}

/** Hands text to the device's share sheet or clipboard. Failing both, `select` shows it. */
export async function share(text, toast, select) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ text });
    } else {
      await navigator.clipboard.writeText(text);
      toast(t("results.copied"));
    }
  } catch (error) {
    if (error.name === "AbortError") return;
    // There is no clipboard on a site without HTTPS.
    select();
    toast(t("results.selected"));
  }
}
