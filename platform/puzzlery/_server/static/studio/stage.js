// A button with data-stage="PUZZLE" begins a fresh play of that puzzle under staging's rules.

import { call } from "../api.js";
import { el } from "../dom.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-stage]");
  if (!button) return;
  try {
    const copy = await call("POST", `/api/v1/studio/puzzles/${button.dataset.stage}/play`);
    location.assign(`/play/${copy.id}`);
  } catch (error) {
    button.after(el("span", { role: "alert" }, error.message));
  }
});
