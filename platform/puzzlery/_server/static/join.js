// Takes the seat that an invitation offers, or the first seat of a new team.

import { call, ensurePlayer } from "./api.js";
import { t } from "./text.js";
import { url } from "./url.js";

document.getElementById("join")?.addEventListener("click", async ({ currentTarget: { dataset } }) => {
  try {
    await ensurePlayer();
    const puzzle = await call(dataset.method, dataset.url, "unranked" in dataset ? { unranked: true } : undefined);
    location.replace(url(`/play/${puzzle.id}`));
  } catch (error) {
    // The player has changed since the page was drawn, and has yet to read what joining costs.
    if (error.code === "ranked") return location.reload();
    const textContent = error.status === 409 && !error.code ? t("match.join.taken") : error.message;
    Object.assign(document.getElementById("refusal"), { textContent, hidden: false });
  }
});
