// The Identity form. It sends only the fields that changed, so the rest of site.json stays as written.

import { call } from "../api.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { act, note, say } from "./acting.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) => /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
/** @param {string} message */
const plainly = (message) => message.replace(/^.*?:\d+:\d+: (?:error|warning): /gm, "");

const form = byId("identity");

/**
 * Plain text if only the English is given, and null if nothing is.
 * @param {ParentNode} parent
 * @param {string} name
 */
function byLanguage(parent, name) {
  const given = all(parent, `[name="${name}"]`).filter((input) => input.value.trim());
  if (given.length === 1 && given[0].lang === "en") return given[0].value.trim();
  return given.length ? Object.fromEntries(given.map((input) => [input.lang, input.value.trim()])) : null;
}

/** @param {string} scheme */
function colorsOf(scheme) {
  const given = all(form, `input[data-scheme="${scheme}"]`).filter((input) => input.value);
  return Object.fromEntries(given.map((input) => [input.dataset.token, input.value]));
}

/** @param {object} value */
const unlessEmpty = (value) => (Object.keys(value).length ? value : null);

/** @returns {Record<string, unknown>} */
function fields() {
  const dark = unlessEmpty(colorsOf("dark"));
  const links = all(form, "#links li").map((row) => ({ label: byLanguage(row, "label") ?? "", url: byLanguage(row, "url") ?? "" }));
  return {
    ...Object.fromEntries(["name", "tagline", "logo", "icon"].map((name) => [name, byLanguage(form, name)])),
    colors: unlessEmpty({ ...colorsOf("light"), ...(dark && { dark }) }),
    links: unlessEmpty(links.filter((link) => link.label || link.url)),
    games: all(form, "#games li").map((row) => ({ game: row.dataset.game, ...(all(row, "input")[0].checked && { hidden: true }) })),
  };
}

let saved = fields();

function changes() {
  return Object.entries(fields()).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]));
}

function drawSamples() {
  for (const input of all(form, "input[data-token]")) {
    const color = (input.validity.valid && input.value) || input.placeholder;
    const picker = /** @type {HTMLInputElement} */ (input.previousElementSibling);
    picker.value = color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
    all(form, `.sample[data-scheme="${input.dataset.scheme}"]`)[0].style.setProperty(`${input.dataset.property}`, color);
  }
  for (const name of all(form, "[data-name]")) name.textContent = all(form, "[name=name]")[0].value || `${name.dataset.name}`;
  byId("add-link").hidden = byId("links").children.length >= Number(byId("links").dataset.most);
}

async function save() {
  const sent = changes();
  if (!sent.length) return say(note("", "Nothing has changed."));
  const edit = { etag: form.dataset.etag, fields: Object.fromEntries(sent) };
  const reply = await call("POST", "/internal/studio/identity", edit, undefined).catch((error) => {
    const advice = error.status === 412 ? " Open this page in another tab to see their changes." : "";
    throw new Error(`Not saved. ${plainly(error.message)}${advice}`);
  });
  saved = { ...saved, ...edit.fields };
  form.dataset.etag = reply.etag;
  byId("link-picture").setAttribute("src", reply.picture);
  const [darkAccent] = all(form, '[data-token="accent"][data-scheme="dark"]');
  if (!darkAccent.value) darkAccent.placeholder = reply.darkAccent;
  drawSamples();
  say(
    note("", `Saved to staging as revision ${reply.revision}. `, el("a", { href: url("/studio/deploy") }, "Review and deploy")),
    .../** @type {string[]} */ (reply.warnings).map((warning) => note("warning", plainly(warning))),
  );
}

form.addEventListener("input", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (input.type === "color") /** @type {HTMLInputElement} */ (input.nextElementSibling).value = input.value;
  drawSamples();
});

form.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  const row = button?.closest("li");
  if (button?.id === "add-link") {
    byId("links").append(/** @type {HTMLTemplateElement} */ (byId("new-link")).content.cloneNode(true));
    all(form, "#links li:last-child input")[0].focus();
  }
  // The neighbour is the one that moves, so that the button keeps the focus.
  if (button?.dataset.move === "up" && row?.previousElementSibling) row.after(row.previousElementSibling);
  if (button?.dataset.move === "down" && row?.nextElementSibling) row.before(row.nextElementSibling);
  if (button?.hasAttribute("data-remove")) row?.remove();
  drawSamples();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(byId("save"), save);
});

// A browser cannot point at a mistyped colour that is folded away.
form.addEventListener("invalid", ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""), true);

addEventListener("beforeunload", (event) => changes().length && event.preventDefault());

drawSamples();
