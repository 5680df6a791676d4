// What is typed on the New variant page. It is kept on this device, so a reload loses nothing.

import { stored } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {{values: Record<string, string>, dates: string[], etag: string}} Kept */

export const form = /** @type {HTMLFormElement} */ (document.getElementById("variant"));
const controls = /** @type {Control[]} */ ([...form.querySelectorAll("[name]")]);
const shelf = stored(`studio-new-variant-${form.dataset.designer}`);

/** What is not in a control: the days that are picked, and the etag of the saved file. */
export const extras = { dates: /** @type {Set<string>} */ (new Set()), etag: "" };

/** @param {Element} control */
const gameOf = (control) => control.closest("[data-game]")?.getAttribute("data-game") ?? "";

/** Each game has its own settings, which are kept while another game is chosen. */
const keyOf = (/** @type {Control} */ control) => `${gameOf(control)}/${control.name}`;

/** @param {Control} control */
function valueIn(control) {
  if (!(control instanceof HTMLInputElement)) return control.value;
  if (control.type === "radio") return control.checked ? control.value : undefined;
  return control.type === "checkbox" ? String(control.checked) : control.value;
}

/** @param {Control[]} some @param {(control: Control) => string} nameOf */
function valuesOf(some, nameOf) {
  const pairs = some.map((control) => [nameOf(control), valueIn(control)]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(pairs.filter(([, value]) => value !== undefined)));
}

/** The values of the chosen game's controls, and of those that all games share. */
function chosenValues() {
  const game = valuesOf(controls, (control) => control.name).game;
  const own = controls.filter((control) => [game, ""].includes(gameOf(control)));
  return valuesOf(own, (control) => control.name);
}

/** False if the device's storage is full or forbidden. */
export function keep() {
  const kept = { values: valuesOf(controls, keyOf), dates: [...extras.dates], etag: extras.etag };
  shelf.set(kept);
  return JSON.stringify(shelf.get()) === JSON.stringify(kept);
}

export function forget() {
  shelf.set(null);
}

export function restore() {
  /** @type {Kept} */
  const { values, dates, etag } = shelf.get() ?? { values: {}, dates: [], etag: "" };
  Object.assign(extras, { dates: new Set(dates), etag });
  for (const control of controls) {
    const value = values[keyOf(control)];
    if (value === undefined) continue;
    if (control instanceof HTMLInputElement && control.type === "radio") control.checked ||= control.value === value;
    else if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === "true";
    else control.value = value;
  }
}

/** Shows only the controls that the choices so far call for. */
export function reveal() {
  const values = chosenValues();
  /** @param {string} selector @param {(element: HTMLElement) => object} change */
  const each = (selector, change) => {
    for (const element of form.querySelectorAll(selector)) Object.assign(element, change(/** @type {HTMLElement} */ (element)));
  };
  each("[data-game]", ({ dataset }) => ({ hidden: dataset.game !== values.game, disabled: dataset.game !== values.game }));
  each("#board", () => ({ hidden: values.hasBoard !== "true" }));
  each(".formula", () => ({ hidden: values["board.deed"] !== "" }));
  each("#own-color", () => ({ hidden: values.color !== "own" }));
  each("#games", () => ({ disabled: extras.etag !== "" }));
  each("#slug", () => ({ readOnly: extras.etag !== "" }));
}

/** The server's VariantDraft. */
export function draft() {
  const values = chosenValues();
  /** @param {string} prefix */
  const under = (prefix) =>
    Object.entries(values)
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, value]) => [name.slice(prefix.length), value]);
  const { game, name, emoji, slug, about, help, font, stylesheet } = values;
  const board = { ...Object.fromEntries(under("board.")), solvedOnly: values["board.solvedOnly"] === "true" };
  return {
    ...{ game, name, emoji, slug, about, help, font, stylesheet },
    settings: Object.fromEntries(under("settings.")),
    color: values.color === "own" ? values.ownColor : values.color,
    board: values.hasBoard === "true" ? board : null,
    dates: [...new Set([...extras.dates, values.later])].filter(Boolean).sort(),
    weekdays: under("every.").flatMap(([day, isOn]) => (isOn === "true" ? [day] : [])),
    alwaysListed: values.alwaysListed === "true",
    etag: extras.etag,
  };
}

/** @param {string} field */
export function controlOf(field) {
  return controls.find((control) => control.name === field && !control.closest("[hidden]"));
}
