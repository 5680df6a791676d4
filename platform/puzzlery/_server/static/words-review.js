// The designers' review: one key decides a word and moves to the next.

import { ApiError, call } from "./api.js";
import { Declined, withConfirmation } from "./confirming.js";
import { el } from "./dom.js";
import { embedded, t } from "./text.js";
import { url } from "./url.js";

const API = "/api/v1/admin/words";
const languages = embedded("languages");
const byId = (id) => document.getElementById(id);
const { list: chooser, letters } = byId("search").elements;
const undoable = [];
let shown = [];
let pending = Promise.resolve();

/** Calls go in the order of their keys, however fast those come. */
function inTurn(work) {
  byId("alert").hidden = true;
  pending = pending.then(work).catch((error) => {
    Object.assign(byId("alert"), { textContent: error.message, hidden: false });
    byId("alert").scrollIntoView({ block: "nearest" });
  });
}

async function load({ focus = true } = {}) {
  const search = letters.value.trim();
  const path = search ? `${chooser.value}?${new URLSearchParams({ search })}` : "reports";
  const { words, total } = await call("GET", `${API}/${path}`);
  shown = words.map((word) => drawRow(word, Boolean(search)));
  byId("rows").replaceChildren(...shown.map(({ row }) => row));
  byId("heading").textContent = search ? t("words.found", { search }) : t("words.reported");
  byId("status").textContent = total
    ? t("words.showing", { shown: words.length, total })
    : t(search ? "words.found.none" : "words.reported.none");
  if (focus) (shown[0]?.row ?? byId("heading")).focus({ preventScroll: true });
}

function drawRow({ list, word, reports, decision }, isFound) {
  const entry = { list, word, isFound };
  const lang = languages[list];
  const href = `https://${lang}.wiktionary.org/w/index.php?${new URLSearchParams({ search: word })}`;
  const button = (value) =>
    el("button", { class: "chip", value, onclick: () => decide(entry, value) }, t(`words.${nameOf(entry, value)}`));
  const facts = [t(`words.list.${list}`), reports > 0 && t("words.reports", { count: reports })];
  entry.row = el(
    "li",
    { tabindex: "-1" },
    el("p", {}, el("b", { lang }, word), el("span", { class: "aside" }, facts.filter(Boolean).join(" · "))),
    el("a", { href, target: "_blank", rel: "noopener noreferrer" }, t("words.lookUp")),
    button("accept"),
    button("reject"),
  );
  mark(entry, decision);
  return entry;
}

function nameOf({ isFound }, decision) {
  return isFound ? { accept: "keep", reject: "remove" }[decision] : decision;
}

function mark(entry, decision) {
  entry.decision = decision;
  entry.row.dataset.decision = decision ?? "";
  for (const button of entry.row.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === decision);
  }
}

/** The site refuses if the word's decision is no longer `replaced`. */
async function save({ list, word }, decision, replaced) {
  try {
    await call("PUT", `${API}/${list}/${encodeURIComponent(word)}?shown=${replaced ?? ""}`, { decision });
  } catch (error) {
    if (error.status === 412) await load();
    throw error;
  }
  const entry = shown.find((each) => each.list === list && each.word === word);
  if (entry) mark(entry, decision);
  return entry;
}

function decide(entry, decision) {
  step(entry, 1);
  inTurn(async () => {
    const before = entry.decision;
    await save(entry, decision, before);
    undoable.push([entry, before, decision]);
    tell(`words.done.${nameOf(entry, decision)}`, entry);
  });
}

function undo() {
  inTurn(async () => {
    if (!undoable.length) return;
    const [entry, before, made] = undoable.at(-1);
    const visible = await save(entry, before, made).catch((error) => {
      // Someone else's decision has replaced ours, so there is nothing left to undo.
      if (error.status === 412) undoable.pop();
      throw error;
    });
    undoable.pop();
    (visible?.row ?? byId("heading")).focus();
    tell("words.done.undo", entry);
  });
}

function tell(key, { word }) {
  byId("status").textContent = t(key, { word });
  byId("undo").disabled = !undoable.length;
}

function step(entry, by) {
  shown[entry ? shown.indexOf(entry) + by : 0]?.row.focus();
}

// By the key's place, so that they work in a Russian layout too.
const KEYS = {
  ArrowDown: (entry) => step(entry, 1),
  ArrowUp: (entry) => step(entry, -1),
  KeyA: (entry) => entry && decide(entry, "accept"),
  KeyR: (entry) => entry && decide(entry, "reject"),
  KeyL: (entry) => entry?.row.querySelector("a").click(),
  KeyU: undo,
  Slash() {
    letters.focus();
    letters.select();
  },
};

function keyOf({ key, code }) {
  if (key === "/") return "Slash";
  return /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
}

byId("review").addEventListener("keydown", (event) => {
  const action = KEYS[keyOf(event)];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A held key must not decide a whole page.
  if (event.repeat && !event.code.startsWith("Arrow")) return;
  action(shown.find(({ row }) => row.contains(event.target)));
});

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(load);
});
byId("reports").addEventListener("click", () => {
  letters.value = "";
  inTurn(load);
});
byId("undo").addEventListener("click", undo);

async function sendSheet(file, query) {
  const response = await fetch(url(`${API}.csv${query}`), { method: "POST", body: file }).catch(() => null);
  const reply = (await response?.json().catch(() => null)) ?? { detail: t("problem.offline") };
  if (!response?.ok) throw new ApiError(reply);
  return reply;
}

byId("upload").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  inTurn(async () => {
    const labels = { cancel: t("words.sheet.cancel"), changed: t("words.sheet.changed") };
    try {
      byId("uploaded").textContent = t("words.sheet.done", await withConfirmation((query) => sendSheet(file, query), labels));
      await load({ focus: false });
    } catch (error) {
      byId("uploaded").textContent = error instanceof Declined ? "" : error.message.replace(/^words\.csv/, () => file.name);
    }
    // So that the same file can be chosen again once it is mended.
    target.value = "";
  });
});

inTurn(load);
