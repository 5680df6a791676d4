// An admin renames a player, as for a real name that the blocklist refuses.

import { confirmedCall } from "../confirming.js";
import { act, note, say } from "./acting.js";

const person = /** @type {HTMLElement} */ (document.querySelector("#person"));
const shownName = /** @type {HTMLElement} */ (person.querySelector("h1 bdi"));
const form = /** @type {HTMLFormElement} */ (document.querySelector("#rename"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = new FormData(form).get("name");
  act(form.querySelector("button"), async () => {
    const player = await confirmedCall("PUT", `/api/v1/admin/players/${person.dataset.id}/name`, { name });
    shownName.textContent = player.name;
    form.reset();
    say(note("", "Renamed."));
  });
});
