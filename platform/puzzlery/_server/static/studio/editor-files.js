// The list of files, and the dialog that names a new one.

import { el } from "../dom.js";
import { isCaseFile } from "./editor-cases.js";
import { gameOf, isAchievements, isAsset, isEvent, isPage, isPlainText, isSite } from "./editor-drafts.js";

const dialog = document.getElementById("new-dialog");
const form = dialog.querySelector("form");
const refusal = form.querySelector(".note");

export function drawFiles(listed, drafts, current, open) {
  const undeployed = new Set(listed.filter((file) => file.changed).map((file) => file.path));
  const paths = [...new Set([...listed.map((file) => file.path), ...drafts.changed])].sort();
  const chip = (path) => {
    const unsaved = drafts.isChanged(path) && (drafts.get(path).text === null ? "to delete" : "unsaved");
    const mark = unsaved || (undeployed.has(path) && "not deployed");
    const slugs = path.replace(/\.\w+$/, "").split("/").slice(path.startsWith("variants/") ? 2 : 1).join("/");
    const name = isAchievements(path) ? "achievements" : isSite(path) ? "all games" : slugs;
    const onclick = (event) => {
      event.preventDefault();
      open(path);
    };
    const href = `?${new URLSearchParams({ file: path })}`;
    return el("a", { class: "chip", href, title: path, "aria-current": path === current, onclick }, name, mark && [" ", el("small", {}, mark)]);
  };
  const games = [...Map.groupBy(paths.filter((path) => !isEvent(path) && !isCaseFile(path) && !isPlainText(path)), gameOf).values()];
  const groups = games.map((own) => own.toSorted((a, b) => isAchievements(a) - isAchievements(b)).map(chip));
  const events = paths.filter(isEvent).map(chip);
  if (events.length) groups.push([el("span", { class: "eyebrow" }, "Events"), ...events]);
  const cases = paths.filter(isCaseFile).map(chip);
  if (cases.length) groups.push([el("span", { class: "eyebrow" }, "Tests"), ...cases]);
  const stylesheets = paths.filter((path) => isAsset(path) && /\.css$/i.test(path)).map(chip);
  if (stylesheets.length) groups.push([el("span", { class: "eyebrow" }, "Stylesheets"), ...stylesheets]);
  const pages = paths.filter(isPage).map(chip);
  if (pages.length) groups.push([el("span", { class: "eyebrow" }, "Pages"), ...pages]);
  const list = document.getElementById("files");
  const focused = list.querySelector(":focus")?.title;
  list.replaceChildren(...groups.map((chips) => el("div", { class: "chips" }, chips)));
  // On a phone the list scrolls. This moves the list alone, where scrollIntoView would move the page too.
  const shown = list.querySelector("[aria-current]");
  if (shown) list.scrollTop = shown.offsetTop - list.clientHeight / 3;
  [...list.querySelectorAll("a")].find((link) => link.title === focused)?.focus();
}

function showKind() {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.hidden = part.disabled = part.dataset.kind !== form.elements.kind.value;
  }
}

function wantedPath({ kind, game, variant, subvariant, event, stylesheet, page }) {
  if (kind === "page") return `pages/${page.replace(/\.md$/i, "")}.md`;
  if (kind === "stylesheet") return `assets/${stylesheet.replace(/\.css$/i, "")}.css`;
  if (kind === "site") return "site.json";
  if (kind === "event") return `events/${event}.json`;
  if (kind === "achievements") return `achievements/${game}.json`;
  if (subvariant && !variant) throw new Error("A subvariant needs a variant. Name one.");
  return `${variant ? "variants" : "augmentations"}/${[game, variant, subvariant].filter(Boolean).join("/")}.json`;
}

/** `create(path, game)` rejects with the reason if the path will not do. */
export function offerNewFile(currentGame, create) {
  document.getElementById("new-file").addEventListener("click", () => {
    form.reset();
    form.elements.game.value = currentGame();
    refusal.hidden = true;
    showKind();
    dialog.showModal();
  });
  form.elements.kind.addEventListener("change", showKind);
  document.getElementById("new-cancel").addEventListener("click", () => dialog.close());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
    try {
      await create(wantedPath(fields), fields.game);
      dialog.close();
    } catch (error) {
      Object.assign(refusal, { textContent: error.message.replace(/^.*?: error: /, ""), hidden: false });
    }
  });
}
