// A button with data-stage="PUZZLE" begins a fresh play of that puzzle under staging's rules.
// One with data-generate="GAME" and data-variant does so on a newly generated puzzle.

import { call } from "../api.js";
import { el } from "../dom.js";
import { url } from "../url.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-stage], [data-generate]");
  if (!button) return;
  const { stage, generate: game, variant } = button.dataset;
  try {
    const copy = await (stage ? call("POST", `/api/v1/studio/puzzles/${stage}/play`) : call("POST", "/internal/studio/generated-plays", { game, variant }));
    location.assign(url(`/play/${copy.id}`));
  } catch (error) {
    button.after(el("span", { role: "alert" }, error.message));
  }
});
