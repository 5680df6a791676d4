import { call } from "../api.js";
import { el } from "../dom.js";
import { act, note, say } from "./acting.js";

const player = `/api/v1/admin/players/${document.querySelector("#person").dataset.id}`;
const roleBoxes = [...document.querySelectorAll("[name=role]")];

function saveOnChange(box, save) {
  box.addEventListener("change", async () => {
    if (await act(box, save)) say(note("", "Saved."));
    else box.checked = !box.checked;
  });
}

for (const box of roleBoxes) {
  saveOnChange(box, () => {
    const roles = roleBoxes.filter((each) => each.checked).map((each) => each.value);
    return call("PUT", `${player}/roles`, { roles });
  });
}

const hidden = document.querySelector("#hidden");
saveOnChange(hidden, () => call("PUT", `${player}/hidden`, { hidden: hidden.checked }));

for (const button of document.querySelectorAll("[data-play]")) {
  button.addEventListener("click", () => {
    if (!confirm("Void this play for good? It leaves boards, streaks, stats and news, its badges are taken back, and it cannot be played again.")) return;
    act(button, async () => {
      const { notUndone } = await call("POST", `/api/v1/admin/plays/${button.dataset.play}/void`);
      button.replaceWith(el("span", { class: "tag removed" }, "voided"));
      if (notUndone.length) say(note("warning", `Voided, but these could not be worked out again: ${notUndone.join("; ")}.`));
      else say(note("", "Voided. It has left every board, streak and stat."));
    });
  });
}
