// Takes the seat that an invitation offers.

import { call, ensurePlayer } from "./api.js";
import { t } from "./text.js";

document.getElementById("join")?.addEventListener("click", async ({ currentTarget: { value } }) => {
  try {
    await ensurePlayer();
    const puzzle = await call("PUT", `/api/v1/me/matches/${value}`);
    location.replace(`/play/${puzzle.id}`);
  } catch (error) {
    const textContent = error.status === 409 ? t("match.join.taken") : error.message;
    Object.assign(document.getElementById("refusal"), { textContent, hidden: false });
  }
});
