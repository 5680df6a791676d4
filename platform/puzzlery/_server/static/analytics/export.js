import { el } from "../dom.js";

const form = document.querySelector("main form");
const notes = document.getElementById("notes");

function show(texts, grade) {
  notes.replaceChildren(...texts.map((text) => el("p", { class: `note ${grade}` }, text)));
  notes.hidden = !texts.length;
}

// A page cannot see a download's refusal or warnings, so it asks for them first and hangs up.
// The browser then saves the file itself, without holding it in memory.
async function download() {
  const href = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  const response = await fetch(href);
  if (!response.ok) throw new Error((await response.json()).detail);
  await response.body.cancel();
  show(JSON.parse(response.headers.get("Puzzlery-Warnings")), "warning");
  el("a", { href, download: "" }).click();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  download().catch((error) => show([error.message], "error"));
});
