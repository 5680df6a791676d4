// Asks the form's question, and shows, saves and downloads the answer.

import { call } from "../api.js";
import { confirmedCall, Declined } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { fill, form, labels, mark, read } from "./query-form.js";

const API = "/api/v1/analytics";
const FIRST_QUESTION = { groupBy: { date: "date" }, measures: { plays: "count()", "median time": "median(time)" } };
const byId = (id) => document.getElementById(id);
const decimals = new Intl.NumberFormat("en", { maximumFractionDigits: 3, maximumSignificantDigits: 3, roundingPriority: "morePrecision" });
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
  const { rows, warnings } = await call("POST", `${API}/query`, query);
  if (query !== asked) return;
  const align = (name) => ({ class: name in query.measures && "number" });
  const cell = (name, value) => {
    if (value === null) return el("span", { class: "aside" }, "none");
    return name in query.measures ? decimals.format(value) : String(value);
  };
  const body = el("tbody");
  for (const row of rows) body.append(el("tr", {}, columns.map((name) => el("td", align(name), cell(name, row[name])))));
  const head = el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col", ...align(name) }, name))));
  byId("answer").querySelector("table").replaceChildren(head, body);
  byId("warnings").replaceChildren(...warnings.map((warning) => el("p", { class: "note warning" }, warning)));
  byId("warnings").hidden = !warnings.length;
  byId("answer").hidden = false;
  byId("answer-heading").textContent = `${decimals.format(rows.length)} ${rows.length === 1 ? "row" : "rows"}`;
}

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
  el("a", { href, download: `${query.game}-${query.from}-${query.to}.${format}` }).click();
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
        el("span", { class: "aside" }, `${query.game}, ${query.from} to ${query.to}`),
        el("button", { class: "chip", "aria-label": `Delete ${name}`, onclick: () => forget(name) }, "Delete"),
      ),
    ),
  );
  return queries;
}

const hasQuestion = () => location.hash.startsWith("#%7B");

function linked(saved) {
  const { saved: name, ...given } = Object.fromEntries(new URLSearchParams(location.search));
  if (name === undefined) return hasQuestion() ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : { ...FIRST_QUESTION, ...given };
  const found = saved.find((each) => each.name === name);
  if (!found) throw new Error(`No saved question is called ${name}.`);
  byId("save").elements.name.value = name;
  return found.query;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => ask().then(() => byId("answer").scrollIntoView({ block: "nearest" })));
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
addEventListener("hashchange", () => hasQuestion() && location.reload());

attempt(async () => {
  fill(linked(await listSaved()));
  await ask();
});
