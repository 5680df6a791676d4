// Starts a practice game, and remembers each game's last choices.

import { call, ensurePlayer } from "./api.js";
import { stored } from "./dom.js";
import { url } from "./url.js";

for (const form of document.querySelectorAll("form.practice")) {
  const memory = stored(`practice:${form.id}`);
  const selects = [...form.querySelectorAll("select")];
  const options = selects.filter((select) => select.dataset.option);
  const alert = form.querySelector("[role=alert]");

  memory.get()?.forEach((value, place) => {
    const offered = [...(selects[place]?.options ?? [])].some((option) => option.value === value);
    if (offered) selects[place].value = value;
  });

  function hideIgnored() {
    for (const select of options) {
      select.parentNode.hidden = JSON.parse(select.dataset.ignoredBy).includes(form.elements.variant?.value ?? "");
    }
  }
  form.addEventListener("change", hideIgnored);
  hideIgnored();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    memory.set(selects.map((select) => select.value));
    event.submitter.disabled = true;
    try {
      await ensurePlayer();
      const puzzle = await call("POST", `/api/v1/games/${form.id}/${event.submitter.value || "practice"}`, {
        variant: form.elements.variant?.value || null,
        personal: document.getElementById("personal").checked,
        options: Object.fromEntries(
          options.filter((select) => !select.parentNode.hidden).map((select) => [select.dataset.option, select.value]),
        ),
      });
      const team = "together" in event.submitter.dataset && (await call("POST", `/api/v1/puzzles/${puzzle.id}/teams`));
      location.assign(url(`/play/${(team || puzzle).id}`));
    } catch (error) {
      Object.assign(alert, { textContent: error.message, hidden: false });
    } finally {
      event.submitter.disabled = false;
    }
  });
}
