// The Edit page. The draft's text is the truth; the form, the checks and Try all follow it.

import { call, persist } from "../api.js";
import { agrees } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { isCaseFile, offerAddingCase, showCaseResults } from "./editor-cases.js";
import { conflictCard } from "./editor-conflict.js";
import { Drafts, EDITOR, isPlainText, staged } from "./editor-drafts.js";
import { drawFiles, offerNewFile } from "./editor-files.js";
import { Form, remarkItem } from "./editor-form.js";
import { hideLook, previewLook } from "./editor-look.js";
import { starterText } from "./editor-starters.js";
import { learnNames } from "./editor-suggest.js";
import { isYaml, TextEditor } from "./editor-text.js";
import { TryPane } from "./editor-try.js";

const PAUSE_MS = 250;
const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const drafts = new Drafts(byId("editor").dataset.designer);
const text = new TextEditor(byId("source"), (typed) => {
  outdateForm();
  change(typed);
});
const form = new Form(byId("form"), { edit, onFix: applyFix });
const tryPane = new TryPane(review);

let listed = [];
let path;
// The open file's, or the one that an open event is tried on.
let game = "";
let isFormOutdated = true;
let reviewTimer;
let followTimer;
let reviewing;
// Whatever reads or changes a draft waits its turn, so that it sees each earlier edit.
let queue = Promise.resolve();
let waiting = 0;

function inTurn(work) {
  waiting++;
  queue = queue.then(work).catch((error) => fail(error.message)).finally(() => waiting--);
  return queue;
}

function fail(message) {
  Object.assign(byId("failure"), { textContent: message, hidden: !message });
}

function outdateForm() {
  isFormOutdated = byId("form").disabled = true;
}

function drawState() {
  drawFiles(listed, drafts, path, (other) => inTurn(() => open(other)));
  const unsaved = drafts.changed.length;
  byId("status").textContent = unsaved ? `Unsaved changes in ${count(unsaved, "file")}.` : "Nothing to save.";
  byId("open-file").hidden = !path;
  byId("discard").hidden = !drafts.isChanged(path);
  byId("delete").hidden = drafts.get(path)?.text === null;
}

async function open(wanted) {
  await drafts.load(wanted);
  if (path !== wanted) hideLook();
  path = wanted;
  history.replaceState(null, "", `?${new URLSearchParams({ file: path })}`);
  byId("path").textContent = path;
  byId("open-file").classList.toggle("is-plain-text", isPlainText(path));
  outdateForm();
  drawState();
  text.show(path, drafts.get(path).text);
  await review();
}

/** Opens the wanted file if it exists, or else one that does. */
async function refresh(wanted) {
  listed = (await call("GET", "/api/v1/studio/files")).files;
  const paths = [...drafts.changed, ...listed.map((file) => file.path)];
  path = undefined;
  const usual = drafts.changed[0] ?? paths.find((each) => each.startsWith("augmentations/")) ?? paths[0];
  if (paths.length) await open(paths.includes(wanted) ? wanted : usual);
  else drawState();
}

function change(latest) {
  drafts.update(path, { text: latest });
  byId("next").hidden = true;
  fail("");
  drawState();
  reviewing?.abort();
  clearTimeout(reviewTimer);
  reviewTimer = setTimeout(review, PAUSE_MS);
}

function rewrite(latest) {
  text.show(path, latest, { reveal: true });
  change(latest);
}

/** Resolves to the file's data after the edit. */
function edit(action, field, value) {
  const edited = path;
  return inTurn(async () => {
    for (;;) {
      const before = drafts.get(edited).text;
      const splice = () => call("POST", `${EDITOR}/splice`, { text: before, action, field, value });
      const after = await persist(splice, (isOffline) => fail(isOffline ? "Waiting for the site. Keep this page open." : ""));
      if (drafts.get(edited).text !== before) continue;
      if (edited === path) rewrite(after.text);
      else drafts.update(edited, { text: after.text });
      return after.value;
    }
  });
}

function applyFix({ fix, reviewed }) {
  inTurn(async () => {
    if (reviewed === drafts.get(path).text) {
      outdateForm();
      rewrite(reviewed.slice(0, fix.start) + fix.text + reviewed.slice(fix.end));
    }
    await review();
  });
}

async function review() {
  clearTimeout(reviewTimer);
  // A save that follows typing at once reopens the file, and reviews it then.
  if (!path) return;
  reviewing?.abort();
  const { signal } = (reviewing = new AbortController());
  const request = { ...drafts.request(path), game: tryPane.gameChosenFor(path) };
  try {
    const found = await call("POST", `${EDITOR}/review`, request, signal);
    game = found.names.game;
    drawReview(found, request.drafts[request.path]);
    if (!isPlainText(request.path)) tryPane.show(request, found.names).catch((error) => fail(error.message));
    previewLook(request, !drafts.changed.length, signal).catch((error) => signal.aborted || fail(error.message));
  } catch (error) {
    if (!signal.aborted) fail(error.message);
  }
}

function whyNoForm(value, reviewed) {
  if (reviewed === null) return "This file will be deleted when you save.";
  if (isCaseFile(path)) return "Test cases are edited as text. Try runs them as you type.";
  if (isYaml(path)) return "A YAML file is edited as text.";
  return value?.constructor === Object ? "" : "The form comes back once the text can be read. See the problem below the text.";
}

function drawReview({ remarks: found, value, names }, reviewed) {
  const remarks = found.map((remark) => ({ ...remark, reviewed }));
  const here = remarks.filter((remark) => remark.file === path);
  if (value) learnNames(names);
  if (isFormOutdated) {
    const note = whyNoForm(value, reviewed);
    Object.assign(byId("form-note"), { textContent: note, hidden: !note });
    form.draw(path, note ? null : value, names);
    isFormOutdated = byId("form").disabled = false;
  }
  form.mark(here, names);
  text.mark(here);
  byId("remarks").replaceChildren(...remarks.map((remark) => remarkItem(remark, applyFix, linkTo(remark))));
  const errors = remarks.filter((remark) => remark.severity === "error").length;
  const warnings = remarks.length - errors;
  const told = [errors && `${count(errors, "error")} to fix before saving.`, warnings && `${count(warnings, "warning")}.`];
  byId("verdict").textContent = told.filter(Boolean).join(" ") || "No problems.";
}

function linkTo(remark) {
  const isHere = remark.file === path;
  const onclick = () => (isHere ? text.select(remark) : inTurn(() => open(remark.file)));
  return el("button", { class: "chip", onclick }, isHere ? `Line ${remark.line}` : remark.file);
}

async function save() {
  const files = drafts.changed.map((each) => ({ path: each, text: drafts.get(each).text, ifMatch: drafts.get(each).etag }));
  if (!files.length) return drawState();
  let saved;
  try {
    saved = await call("POST", "/api/v1/studio/changes", { message: byId("message").value.trim() || undefined, files });
  } catch (error) {
    if (error.status === 412) return showConflicts();
    await review();
    const [first] = error.message.match(/(?<=: error: ).*/) ?? [error.message];
    return fail(`Not saved, and your text is kept. ${first}`);
  }
  for (const file of files) {
    const now = await staged(file.path);
    // If someone has saved since, the old etag makes the next save a conflict.
    drafts.update(file.path, now.text === file.text ? { base: now.text, etag: now.etag } : { base: file.text });
  }
  byId("message").value = "";
  fail("");
  await refresh(path);
  byId("status").textContent = `Saved to staging as revision ${saved.revision}.`;
  if (path) byId("next-backtest").search = new URLSearchParams({ game });
  byId("next").hidden = !path;
  await showCaseResults(saved.revision);
}

/** Resolves to the path of the draft that gained the case. */
async function addCase(name) {
  const added = await call("POST", `${EDITOR}/case`, { ...drafts.request(path), ...tryPane.trial, name });
  if (!drafts.isChanged(added.path)) {
    await drafts.load(added.path);
    if (drafts.get(added.path).etag !== added.etag) throw new Error(`Someone has just saved ${added.path}. Add the case again.`);
  }
  drafts.update(added.path, { text: added.text });
  byId("next").hidden = true;
  drawState();
  return added.path;
}

async function showConflicts() {
  const holder = byId("conflicts");
  const cards = [];
  for (const each of drafts.changed) {
    const [draft, theirs] = [drafts.get(each), await staged(each)];
    if (theirs.etag === draft.etag) continue;
    const choose = (chosen) =>
      inTurn(async () => {
        const latest = drafts.get(each).text;
        if (latest !== draft.text && chosen !== draft.text && chosen !== theirs.text) return showConflicts();
        drafts.update(each, { text: chosen === draft.text ? latest : chosen, base: theirs.text, etag: theirs.etag });
        card.remove();
        holder.hidden = !holder.children.length;
        fail("");
        await refresh(each);
      });
    const card = await conflictCard(each, draft, theirs.text, choose);
    cards.push(card);
  }
  holder.replaceChildren(...cards);
  holder.hidden = !cards.length;
  fail("Not saved, because staging has changed. Your text is kept. Choose what to keep, then save again.");
  cards[0]?.scrollIntoView({ block: "center" });
}

async function playInStaging() {
  const { puzzles } = await call("GET", "/api/v1/dailies/today");
  const puzzle = puzzles.find((each) => each.game === game);
  if (!puzzle) return fail("This game has no puzzle today. Pick another day’s on the Puzzles page.");
  const play = await call("POST", `/api/v1/studio/puzzles/${puzzle.id}/play`);
  location.assign(url(`/play/${play.id}`));
}

async function create(wanted, forGame) {
  await drafts.load(wanted);
  if (drafts.get(wanted).text !== null) throw new Error(`${wanted} already exists. Choose another name.`);
  drafts.update(wanted, { text: starterText(wanted, forGame) });
  await inTurn(() => open(wanted));
}

byId("save").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(save);
});
byId("next-play").addEventListener("click", () => inTurn(playInStaging));
byId("discard").addEventListener("click", async () => {
  // Another file may finish opening while the question is on screen.
  const named = path;
  if (!(await agrees(`Throw away your unsaved changes to ${named}?`, "Throw them away", "They cannot be brought back."))) return;
  inTurn(() => {
    drafts.update(named, { text: drafts.get(named).base });
    return refresh(named);
  });
});
byId("delete").addEventListener("click", async () => {
  const named = path;
  if (!(await agrees(`Delete ${named}?`, "Delete it", "It leaves staging when you next save."))) return;
  inTurn(() => {
    drafts.update(named, { text: null });
    return refresh(named);
  });
});
addEventListener("beforeunload", (event) => {
  if (!drafts.areKept || (waiting && drafts.changed.length)) event.preventDefault();
});
drafts.followOtherTabs((paths) => {
  if (paths.includes(path)) {
    outdateForm();
    text.show(path, drafts.get(path).text);
  }
  drawState();
  clearTimeout(followTimer);
  followTimer = setTimeout(() => inTurn(() => refresh(path)), PAUSE_MS);
});
offerNewFile(() => game, create);
offerAddingCase((name) => new Promise((resolve, reject) => inTurn(() => addCase(name).then(resolve, reject))));
inTurn(() => refresh(new URLSearchParams(location.search).get("file")));
