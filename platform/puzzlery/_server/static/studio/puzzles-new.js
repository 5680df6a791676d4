import { call } from "../api.js";
import { confirmedCall } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { act, note, say } from "./acting.js";

const find = (selector) => document.querySelector(selector);
const [game, date, picker, candidate] = ["#game", "#date", "#files", "#candidate"].map(find);
const encode = (text) => new TextEncoder().encode(text);
let drafts, proposed;

function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** A file goes as it was saved until its text is edited, so that the site judges its encoding. */
function draftOf(name, bytes) {
  const text = textOf(bytes);
  // Editing a binary file, such as a .puz, would only damage it.
  const area = text.includes("\0")
    ? el("input", { readonly: "", value: "Not text, so it goes as it is." })
    : el("textarea", { rows: 8, spellcheck: "false", wrap: "off" }, text);
  const draft = { name, bytes, area, problems: el("div", { class: "stack" }) };
  area.addEventListener("input", () => (draft.bytes = encode(area.value)));
  return draft;
}

function showDrafts(chosen = []) {
  drafts = chosen.length ? chosen : [draftOf("Your text", encode(""))];
  find("#drafts").replaceChildren(
    ...drafts.flatMap(({ name, area, problems }) => [el("label", { class: "field" }, name, area), problems]),
  );
}

function showProblems(all) {
  for (const { name, area, problems } of drafts) {
    const notes = all.filter(({ file }) => file === name).map(({ line, severity, message }) => {
      if (area.readOnly) return note(severity, message);
      const jump = el("button", { class: "chip", onclick: () => selectLine(area, line) }, `Line ${line}`);
      return note(severity, jump, " ", message);
    });
    problems.replaceChildren(...notes);
  }
}

function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

async function add(files, generated) {
  const added = await confirmedCall("POST", "/internal/studio/puzzles", {
    game: game.value,
    date: date.value || null,
    files: files.map(({ name, bytes }) => ({ name, data: base64(bytes) })),
    generated,
    oneADay: find("#spread").value === "one-a-day",
  });
  say(
    ...added.flatMap((puzzle) => [
      note("", "Added ", el("a", { href: url(`/studio/puzzles/${puzzle.id}`) }, `puzzle ${puzzle.id}`), ` on ${puzzle.date}.`),
      ...puzzle.warnings.map((warning) => note("warning", warning)),
    ]),
  );
}

async function upload() {
  showProblems([]);
  if (!drafts[0].bytes.length) throw new Error("Choose a file, or type a puzzle.");
  try {
    await add(drafts, false);
  } catch (error) {
    if (!error.problems) throw error;
    showProblems(error.problems);
    throw new Error("Nothing was added. Mend what is listed below and try again.");
  }
  picker.value = "";
  showDrafts();
}

async function generate() {
  const slug = game.value;
  const form = find(`form[data-game="${slug}"]`);
  const reply = await call("POST", "/internal/studio/puzzles/candidates", {
    game: slug,
    variant: form.querySelector("[data-variant]").value,
    options: Object.fromEntries([...new FormData(form)].filter(([, value]) => value)),
  });
  if (slug !== game.value) return;
  proposed = reply;
  candidate.querySelector("pre").textContent = reply.body;
  candidate.querySelector(".chips").replaceChildren(...reply.targets.map((word) => el("b", { class: "tag" }, word.toUpperCase())));
  candidate.hidden = false;
}

async function accept() {
  await add([{ name: "generated", bytes: encode(proposed.file) }], true);
  candidate.hidden = true;
}

function showGenerator() {
  candidate.hidden = true;
  for (const each of document.querySelectorAll("[data-game]")) each.hidden = each.dataset.game !== game.value;
}

async function readPicked() {
  const read = async (file) => draftOf(file.name, new Uint8Array(await file.arrayBuffer()));
  showDrafts(await Promise.all([...picker.files].map(read)));
  const suffix = picker.files[0]?.name.toLowerCase().match(/\.\w+$/)?.[0];
  const reads = (option) => option.dataset.suffixes.split(" ").includes(suffix);
  const owner = [...game.selectedOptions, ...game.options].find(reads);
  if (owner && !owner.selected) {
    owner.selected = true;
    showGenerator();
  }
}

picker.addEventListener("change", readPicked);
for (const [selector, work] of [["#upload", upload], ["#another", generate], ["#accept", accept]]) {
  find(selector).addEventListener("click", () => act(find(selector), work));
}
for (const form of document.querySelectorAll("form[data-game]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form.querySelector("button"), generate);
  });
}
game.addEventListener("change", showGenerator);
// After Back, the browser restores the game once this script has run, with no change event.
addEventListener("pageshow", showGenerator);
showGenerator();
showDrafts();
// On a slow connection, files may have been picked before this script came.
if (picker.files.length) readPicked();
