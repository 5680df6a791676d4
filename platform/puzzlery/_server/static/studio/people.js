import { confirmedCall } from "../confirming.js";
import { el } from "../dom.js";
import { act, note, say } from "./acting.js";

const { id } = document.querySelector("#person").dataset;
const player = `/api/v1/admin/players/${id}`;
const roleBoxes = [...document.querySelectorAll("[name=role]")];

function saveOnChange(box, save) {
  box.addEventListener("change", async () => {
    if (await act(box, save)) say(note("", "Saved."));
    else box.checked = !box.checked;
  });
}

for (const box of roleBoxes) {
  saveOnChange(box, async () => {
    const { roles } = await confirmedCall("POST", `/internal/studio/people/${id}/roles`, { role: box.value, held: box.checked });
    for (const each of roleBoxes) each.checked = roles.includes(each.value);
  });
}

const hidden = document.querySelector("#hidden");
saveOnChange(hidden, () => confirmedCall("PUT", `${player}/hidden`, { hidden: hidden.checked }));

for (const button of document.querySelectorAll("[data-play]")) {
  button.addEventListener("click", () => {
    act(button, async () => {
      const { notUndone, pending } = await confirmedCall("POST", `/api/v1/admin/plays/${button.dataset.play}/void`);
      button.replaceWith(el("span", { class: "tag removed" }, "voided"));
      if (notUndone.length) say(note("warning", `Voided, but these could not be worked out again: ${notUndone.join("; ")}.`));
      else if (pending) say(note("", "Voided. Some results are still being worked out, as the Backfill page shows."));
      else say(note("", "Voided. It has left every board, streak and stat."));
    });
  });
}
