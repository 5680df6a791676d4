// The list of files, and the dialog that names a new one.

import { el } from "../dom.js";
import { gameOf } from "./editor-drafts.js";

const dialog = document.getElementById("new-dialog");
const form = dialog.querySelector("form");
const refusal = form.querySelector(".note");

export function drawFiles(listed, drafts, current, open) {
  const undeployed = new Set(listed.filter((file) => file.changed).map((file) => file.path));
  const paths = [...new Set([...listed.map((file) => file.path), ...drafts.changed])].sort();
  const chip = (path) => {
    const unsaved = drafts.isChanged(path) && (drafts.get(path).text === null ? "to delete" : "unsaved");
    const mark = unsaved || (undeployed.has(path) && "not deployed");
    const name = path.replace(/\.\w+$/, "").split("/").slice(path.startsWith("variants/") ? 2 : 1).join("/");
    const onclick = (event) => {
      event.preventDefault();
      open(path);
    };
    const href = `?${new URLSearchParams({ file: path })}`;
    return el("a", { class: "chip", href, title: path, "aria-current": path === current, onclick }, name, mark && [" ", el("small", {}, mark)]);
  };
  const games = [...Map.groupBy(paths, gameOf).values()];
  const list = document.getElementById("files");
  const focused = list.querySelector(":focus")?.title;
  list.replaceChildren(...games.map((own) => el("div", { class: "chips" }, own.map(chip))));
  [...list.querySelectorAll("a")].find((link) => link.title === focused)?.focus();
}

/** `create(path)` rejects with the reason if the path will not do. */
export function offerNewFile(currentGame, create) {
  document.getElementById("new-file").addEventListener("click", () => {
    form.reset();
    form.elements.game.value = currentGame();
    refusal.hidden = true;
    dialog.showModal();
  });
  document.getElementById("new-cancel").addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const slugs = [...new FormData(form).values()].map((slug) => slug.trim());
    const [, variant, subvariant] = slugs;
    try {
      if (subvariant && !variant) throw new Error("A subvariant needs a variant. Name one.");
      await create(`${variant ? "variants" : "augmentations"}/${slugs.filter(Boolean).join("/")}.json`);
      dialog.close();
    } catch (error) {
      Object.assign(refusal, { textContent: error.message.replace(/^.*?: error: /, ""), hidden: false });
    }
  });
}
