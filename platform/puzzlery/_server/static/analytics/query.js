// Asks the form's question, and shows, saves and downloads the answer.

import { call } from "../api.js";
import { confirmedCall, Declined } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { showAnswer } from "./answer.js";
import { fill, form, labels, mark, read } from "./query-form.js";

const API = "/api/v1/analytics";
const FIRST_QUESTION = { groupBy: { date: "date" }, measures: { plays: "count()", "median time": "median(time)" } };
const byId = (id) => document.getElementById(id);
let asked;

async function attempt(work) {
  try {
    await work();
    byId("refusal").hidden = true;
    mark(null);
  } catch (error) {
    if (error instanceof Declined) return;
    Object.assign(byId("refusal"), { textContent: error.message, hidden: false }).scrollIntoView({ block: "nearest" });
    mark(error.field);
  }
}

async function ask() {
  byId("answer").hidden = true;
  const query = (asked = read());
  const columns = labels();
  // In the fragment, which has no limit on its length.
  history.replaceState(null, "", `${location.pathname}#${encodeURIComponent(JSON.stringify(query))}`);
  const answer = await call("POST", `${API}/query`, query);
  if (query === asked) showAnswer(query, columns, answer);
}

const askAndScroll = () => ask().then(() => byId("answer").scrollIntoView({ block: "start" }));

/** The form's question. If it was edited since the last answer, it is asked first, so the two agree. */
async function onScreen() {
  const query = read();
  if (JSON.stringify(query) !== JSON.stringify(asked)) await ask();
  return query;
}

async function download(format) {
  const query = await onScreen();
  const response = await fetch(url(`${API}/export?format=${format}`), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(query),
  });
  if (!response.ok) throw new Error((await response.json()).detail);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: `${query.game || "all"}-${query.from}-${query.to}.${format}` }).click();
  URL.revokeObjectURL(href);
}

const savedAt = (name) => `${API}/queries/${encodeURIComponent(name)}`;

async function listSaved() {
  const { queries } = await call("GET", `${API}/queries`);
  const forget = (name) => attempt(() => confirmedCall("DELETE", savedAt(name)).then(listSaved));
  byId("saved").hidden = !queries.length;
  byId("saved").querySelector("ul").replaceChildren(
    ...queries.map(({ name, query }) =>
      el(
        "li",
        {},
        el("a", { href: `?${new URLSearchParams({ saved: name })}` }, name),
        el("span", { class: "aside" }, `${query.game || "All games"}, ${query.from} to ${query.to}`),
        el("button", { class: "chip", "aria-label": `Delete ${name}`, onclick: () => forget(name) }, "Delete"),
      ),
    ),
  );
  return queries;
}

const hasQuestion = () => location.hash.startsWith("#%7B");
const inFragment = () => JSON.parse(decodeURIComponent(location.hash.slice(1)));

function linked(saved) {
  const { saved: name, ...given } = Object.fromEntries(new URLSearchParams(location.search));
  if (name === undefined) return hasQuestion() ? inFragment() : { ...FIRST_QUESTION, ...given };
  const found = saved.find((each) => each.name === name);
  if (!found) throw new Error(`No saved question is called ${name}.`);
  byId("save").elements.name.value = name;
  return found.query;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(askAndScroll);
});
byId("save").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    const name = event.target.elements.name.value.trim();
    const query = await onScreen();
    // A question that ends today goes on ending today.
    const to = query.to === form.elements.to.defaultValue ? "today" : query.to;
    await confirmedCall("PUT", savedAt(name), { ...query, to });
    await listSaved();
  });
});
for (const button of document.querySelectorAll("[data-format]")) {
  button.addEventListener("click", () => attempt(() => download(button.dataset.format)));
}
addEventListener("hashchange", () => {
  if (!hasQuestion()) return;
  attempt(() => {
    fill(inFragment());
    return askAndScroll();
  });
});

attempt(async () => {
  const isLinked = hasQuestion();
  fill(linked(await listSaved()));
  await (isLinked ? askAndScroll() : ask());
});
