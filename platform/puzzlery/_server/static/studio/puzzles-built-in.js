import { call } from "../api.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { act, note, say } from "./acting.js";

const form = document.querySelector("#adopt");

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = [...form.querySelectorAll(":checked")];
  if (!chosen.length) return say(note("warning", "Tick the files to copy."));
  act(form.querySelector("button"), async () => {
    await call("POST", "/internal/studio/adoptions", { files: Object.fromEntries(new FormData(form)) });
    for (const box of chosen) box.closest("div").remove();
    say(note("", "Copied into staging. ", el("a", { href: url("/studio/deploy") }, "Review and deploy")));
  });
});
