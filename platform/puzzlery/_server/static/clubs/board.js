// Checks and previews a club's board as its owner writes it.

import { call } from "../api.js";
import { el } from "../dom.js";
import { t } from "../text.js";

const PAUSE_MS = 350;

const form = document.querySelector(".board-editor");
const [preview, day] = ["preview", "day"].map((id) => document.getElementById(id));
const field = (name) => form.elements.namedItem(name);
let writing = field("valueExp");
let timer, checking;

function drawRemarks(remarks) {
  for (const place of form.querySelectorAll("[data-remarks]")) {
    const input = field(place.dataset.remarks);
    // A field that has not been reached yet is not a mistake.
    const own = input.value ? remarks.filter((remark) => remark.field === input.name) : [];
    input.setAttribute("aria-invalid", own.some((remark) => remark.severity === "error"));
    place.replaceChildren(...own.map(drawRemark));
  }
}

function drawRemark({ severity, message }) {
  const parts = message.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
  return el("p", { class: `remark ${severity}` }, parts);
}

function explain(why) {
  preview.replaceChildren(el("p", { class: "empty" }, why));
}

async function check() {
  const { signal } = (checking = new AbortController());
  const address = `${preview.dataset.address}?${new URLSearchParams({ date: day.value })}`;
  try {
    const { remarks, html } = await call("POST", address, Object.fromEntries(new FormData(form)), signal);
    drawRemarks(remarks);
    // The server's template has escaped every name in it.
    if (html) preview.innerHTML = html;
    else explain(t("club.preview.none"));
  } catch (error) {
    if (!signal.aborted) explain(error.message);
  }
}

function changed() {
  checking?.abort();
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MS);
}

form.addEventListener("input", changed);
day.addEventListener("input", changed);
form.addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea")) writing = target;
});

document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.rules) {
    for (const [name, value] of Object.entries(JSON.parse(dataset.rules))) field(name).value = value ?? "";
    changed();
  } else if (dataset.insert) {
    writing.setRangeText(dataset.insert, writing.selectionStart, writing.selectionEnd, "end");
    writing.focus();
    changed();
  }
});

if (writing.value) check();
