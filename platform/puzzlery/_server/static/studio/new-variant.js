// The New variant page. The server reviews the draft as it changes, and the page shows the result.

import { call } from "../api.js";
import { agrees } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { showLook } from "./look-sample.js";
import { drawDays, drawPicked, inWords } from "./new-variant-days.js";
import { controlOf, draft, extras, forget, form, keep, restore, reveal } from "./new-variant-form.js";

/** @typedef {{field: string, message: string, severity: "error" | "warning"}} Remark */

const ROUTES = "/internal/studio/new-variant";
const PAUSE_MS = 300;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slug = /** @type {HTMLInputElement} */ (byId("slug"));
const later = /** @type {HTMLInputElement} */ (byId("later"));

/** @type {AbortController | undefined} */
let reviewing;
let timer = 0;
let isKept = true;
// An empty field is not scolded until the designer tries to go on.
let hasTried = false;

/** @param {string} id @param {string} message */
function tell(id, message, kind = "error") {
  byId(id).replaceChildren(...(message ? [el("p", { class: `note ${kind}` }, message)] : []));
}

/** @param {string} field */
function placeOf(field) {
  const places = [...form.querySelectorAll(`[data-remarks="${CSS.escape(field)}"], [data-remarks=""]`)];
  return places.find((place) => !place.closest("[hidden]"));
}

/** @param {Remark[]} remarks */
function drawRemarks(remarks) {
  const shown = remarks.filter(({ field }) => hasTried || controlOf(field)?.value !== "");
  for (const place of form.querySelectorAll("[data-remarks]")) {
    const own = shown.filter(({ field }) => placeOf(field) === place);
    const notes = own.map(({ severity, message }) => el("p", { class: `note ${severity}` }, message));
    // A screen reader would announce the same note again.
    if (place.textContent !== own.map(({ message }) => message).join("")) place.replaceChildren(...notes);
  }
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  for (const { field, severity } of shown) {
    if (severity === "error") controlOf(field)?.setAttribute("aria-invalid", "true");
  }
}

function outlook() {
  const { dates, weekdays, alwaysListed } = draft();
  const days = [...(dates.length > 1 ? [`on ${dates.length} days`] : dates.map((date) => `on ${inWords(date)}`)), ...weekdays.map((day) => `every ${day}`)];
  if (days.length) return `Once it is deployed, players get it ${new Intl.ListFormat("en-GB").format(days)}.`;
  return alwaysListed ? "No day is picked, so players will find it only in Practice." : "No day is picked, so players will not get it yet.";
}

async function review() {
  clearTimeout(timer);
  reviewing?.abort();
  reviewing = new AbortController();
  const found = await call("POST", `${ROUTES}/review`, draft(), reviewing.signal);
  slug.placeholder = found.slug;
  drawRemarks(found.remarks);
  showLook(found.look);
  drawDays(found.days, extras.dates);
  byId("summary").replaceChildren(...found.summary.map((/** @type {string} */ phrase) => el("li", { class: "tag" }, phrase)));
  byId("path").textContent = found.path;
  byId("file").textContent = found.text;
  byId("edit-link").setAttribute("href", url(`/studio?${new URLSearchParams({ file: found.path })}`));
  return found;
}

function reviewQuietly() {
  review().catch((error) => error.name === "AbortError" || drawRemarks([{ field: "", message: error.message, severity: "error" }]));
}

function draw() {
  reveal();
  byId("saved").hidden = !extras.etag;
  byId("outlook").textContent = outlook();
}

function change() {
  isKept = keep();
  draw();
  for (const id of ["play-status", "save-status"]) tell(id, "");
  clearTimeout(timer);
  timer = setTimeout(reviewQuietly, PAUSE_MS);
}

/**
 * Runs a button's work. A refusal that names a field leads the designer to that field.
 * @param {string} id
 * @param {string} doing
 * @param {() => Promise<string>} work Resolves to the address to go on to.
 */
function onPress(id, doing, work) {
  const button = /** @type {HTMLButtonElement} */ (byId(id));
  button.addEventListener("click", async () => {
    button.disabled = true;
    tell(`${id}-status`, doing, "");
    try {
      location.assign(url(await work()));
    } catch (error) {
      const { message, field } = /** @type {{message: string, field?: string}} */ (error);
      hasTried = true;
      tell(`${id}-status`, `${message} What you typed is kept.`);
      await review().catch(() => {});
      button.disabled = false;
      if (field && placeOf(field)?.hasChildNodes()) {
        controlOf(field)?.focus({ preventScroll: true });
        placeOf(field)?.scrollIntoView({ block: "center" });
      }
    }
  });
}

onPress("play", "Making a puzzle…", async () => {
  const puzzle = await call("POST", `${ROUTES}/play`, draft(), undefined);
  return `/play/${puzzle.id}?from=new-variant`;
});

onPress("save", "Saving to staging…", async () => {
  const saved = await call("POST", `${ROUTES}/save`, draft(), undefined);
  slug.value = saved.slug;
  extras.etag = saved.etag;
  keep();
  // Nothing can be lost any more, so leaving needs no warning.
  isKept = true;
  return "/studio/deploy";
});

/** @param {string} date @param {boolean} isPicked */
function pick(date, isPicked) {
  if (isPicked) extras.dates.add(date);
  else extras.dates.delete(date);
  drawPicked(extras.dates);
  change();
}

form.addEventListener("input", ({ target }) => {
  const order = controlOf("board.order");
  // Nobody wants the slowest time in first place.
  if (order && target === controlOf("board.deed") && controlOf("board.deed")?.value === "time") order.value = "Lower=better";
  change();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const date = /** @type {Element} */ (target).closest("[data-date]")?.getAttribute("data-date");
  if (date) pick(date, !extras.dates.has(date));
});
byId("add-day").addEventListener("click", () => {
  const date = later.value;
  later.value = "";
  if (date) pick(date, true);
  later.focus();
});
byId("start-over").addEventListener("click", async () => {
  if (!extras.etag && !(await agrees("Throw away what you have typed on this page?", "Throw it away", "It cannot be brought back."))) return;
  forget();
  form.reset();
  isKept = true;
  location.reload();
});
for (const swatch of form.querySelectorAll("input[name=color][value^='#']")) {
  const input = /** @type {HTMLInputElement} */ (swatch);
  input.style.setProperty("--swatch", input.value);
}
addEventListener("beforeunload", (event) => isKept || event.preventDefault());
// This also runs when Back brings the page out of the browser's cache.
addEventListener("pageshow", () => {
  restore();
  draw();
  drawPicked(extras.dates);
  for (const id of ["play", "save"]) {
    byId(id).removeAttribute("disabled");
    tell(`${id}-status`, "");
  }
  reviewQuietly();
});
