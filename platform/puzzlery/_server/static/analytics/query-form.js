// The form, as a query and back.

import { el } from "../dom.js";

export const form = document.getElementById("question");
const games = JSON.parse(document.getElementById("games").textContent);
const LISTS = ["groupBy", "measures"];
let lastTypedIn = form.elements.filter;

function addColumn(list, name = "", formula = "") {
  const { noun } = list.dataset;
  const box = (attributes) => el("input", { spellcheck: "false", autocapitalize: "off", ...attributes });
  const row = el(
    "li",
    { class: "field" },
    box({ class: "formula", value: formula, "aria-label": `Expression of a ${noun}` }),
    box({ value: name === labelOf(formula) ? "" : name, maxlength: 60, placeholder: "Label", "aria-label": `Label of a ${noun}` }),
    el("button", { type: "button", class: "chip", "aria-label": `Remove this ${noun}`, onclick: () => (row.remove(), listOrders()) }, "✕"),
  );
  list.querySelector("ul").append(row);
  return row.firstChild;
}

const labelOf = (formula) => formula.trim().slice(0, 60);

/** Each filled row, as its label and its expression's box. */
function columnsOf(key) {
  return [...form.elements[key].querySelectorAll("li")]
    .map(({ children: [formula, label] }) => [label.value.trim() || labelOf(formula.value), formula])
    .filter(([, formula]) => formula.value.trim());
}

export const labels = () => LISTS.flatMap(columnsOf).map(([label]) => label);

export function read() {
  const twice = labels().find((label, place, all) => all.indexOf(label) < place);
  if (twice) throw new Error(`Two columns are called ${twice}. Give one another label.`);
  const lists = LISTS.map((key) => [key, Object.fromEntries(columnsOf(key).map(([label, box]) => [label, box.value]))]);
  listOrders();
  const { orderBy, limit, intervals, ...plain } = Object.fromEntries(new FormData(form));
  return { ...plain, ...Object.fromEntries(lists), orderBy: orderBy || null, limit: Number(limit) || null, intervals: Boolean(intervals) };
}

export function fill(query) {
  form.reset();
  for (const list of form.querySelectorAll("ul")) list.replaceChildren();
  lastTypedIn = form.elements.filter;
  form.elements.intervals.checked = query.intervals === true;
  if (query.game && !Object.hasOwn(games, query.game)) form.elements.game.add(new Option(query.game));
  for (const name of ["game", "of", "from", "to", "filter", "limit"]) {
    const box = form.elements[name];
    if (query[name]) box.value = query[name] === "today" && box.type === "date" ? form.elements.to.defaultValue : query[name];
  }
  for (const key of LISTS) {
    for (const [name, formula] of Object.entries(query[key] ?? {})) addColumn(form.elements[key], name, formula);
  }
  listOrders(query.orderBy ?? "");
  listDeeds();
}

function listOrders(chosen = form.elements.orderBy.value) {
  const orders = labels().flatMap((label) => [[`${label}, largest first`, `-${label}`], [`${label}, smallest first`, label]]);
  form.elements.orderBy.replaceChildren(...[["The groups", ""], ...orders].map(([text, value]) => new Option(text, value, false, value === chosen)));
}

/** Marks the box that a refusal's `field` names, or none. */
export function mark(field) {
  const boxes = LISTS.flatMap((key) => columnsOf(key).map(([label, box]) => [`${key}.${label}`, box]));
  for (const [name, box] of [["filter", form.elements.filter], ...boxes]) {
    box.ariaInvalid = name === field;
    if (name === field) box.focus();
  }
}

/** Those that at least half of the games have. */
function commonDeeds() {
  const all = Object.values(games).flatMap(({ deeds }) => deeds);
  return [...new Set(all)].filter((name) => all.filter((each) => each === name).length * 2 >= Object.keys(games).length).sort();
}

function listDeeds() {
  const game = form.elements.game.value;
  const names = game ? (games[game]?.deeds ?? []) : commonDeeds();
  document.getElementById("names-of-move").hidden = form.elements.of.value !== "moves";
  const chips = names.map((name) => el("button", { class: "chip", "data-insert": true }, name));
  document.getElementById("deeds").replaceChildren(...chips);
}

form.elements.game.addEventListener("change", listDeeds);
form.elements.of.addEventListener("change", listDeeds);
form.addEventListener("focusout", ({ target }) => target.closest(".columns") && listOrders());
form.addEventListener("focusin", ({ target }) => {
  if (target.matches(".formula")) lastTypedIn = target;
});
for (const list of LISTS.map((key) => form.elements[key])) {
  list.lastElementChild.addEventListener("click", () => addColumn(list).focus());
}
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-insert]")) return;
  lastTypedIn.setRangeText(target.textContent, lastTypedIn.selectionStart, lastTypedIn.selectionEnd, "end");
  lastTypedIn.focus();
});
