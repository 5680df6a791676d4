// The parts of the form that only an event has: its names, and the games that it adds to.

import { agrees } from "../confirming.js";
import { el } from "../dom.js";

/**
 * @typedef {(action: string, field: (string | number)[], value?: unknown) => unknown} Edit
 * @typedef {object} Editing
 * @property {Edit} edit Changes the text.
 * @property {Edit} restructure Changes the text, then draws the form again.
 */

/**
 * A number, true or false if it reads as one, and otherwise text.
 * @param {string} typed
 */
function parsed(typed) {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/** @param {unknown} value */
const typedAs = (value) => (typeof value === "string" && parsed(value) === value ? value : JSON.stringify(value));

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick) => el("button", { class: "button small", onclick }, label);

/** @param {string} label @param {HTMLElement} input */
const labelled = (label, input) => el("label", { class: "field" }, label, input);

/**
 * @param {Record<string, unknown>} names
 * @param {Editing} editing
 */
export function namesPart(names, { edit, restructure }) {
  const rows = Object.entries(names).flatMap(([name, value]) => {
    const input = /** @type {HTMLInputElement} */ (el("input", { id: `names.${name}`, class: "code", value: typedAs(value), autocomplete: "off" }));
    input.addEventListener("input", () => edit("set", ["names", name], parsed(input.value)));
    return [
      labelled(`Value of ${name}`, input),
      el("ul", { class: "remarks", "data-field": `names.${name}` }),
      button(`Remove ${name}`, () => restructure("remove", ["names", name])),
    ];
  });
  const fresh = /** @type {HTMLInputElement} */ (el("input", { class: "code", placeholder: "boost", autocomplete: "off", autocapitalize: "off" }));
  const add = () => {
    const name = fresh.value.trim();
    if (name && !Object.hasOwn(names, name)) restructure("set", ["names", name], 1);
    else fresh.focus();
  };
  fresh.addEventListener("keydown", ({ key }) => key === "Enter" && add());
  return el(
    "section",
    { class: "editor-section" },
    el("h3", {}, "Names"),
    el("p", { class: "aside" }, "Values that every expression can read while the event runs."),
    rows,
    labelled("A new name", fresh),
    button("Add the name", add),
  );
}

/**
 * @param {{game?: string}[]} games The event's entries.
 * @param {string[]} offered The slugs of the site's games.
 * @param {(index: number) => HTMLElement[]} sectionsOf
 * @param {Editing} editing
 */
export function gameParts(games, offered, sectionsOf, { restructure }) {
  const parts = games.map((entry, index) => {
    const slug = String(entry?.game);
    const remove = async () => {
      if (await agrees(`Remove ${slug} from this event?`, "Remove it", "All that it gains goes too.")) restructure("remove", ["games", index]);
    };
    return el(
      "section",
      { class: "editor-game stack", "aria-label": `In ${slug}` },
      el("h3", { class: "eyebrow" }, `In ${slug}`),
      el("ul", { class: "remarks", "data-field": `games.${index}` }),
      sectionsOf(index),
      button(`Remove ${slug} from the event`, remove),
    );
  });
  const others = offered.filter((slug) => !games.some((entry) => entry?.game === slug));
  if (!others.length) return parts;
  const chooser = /** @type {HTMLSelectElement} */ (el("select", {}, others.map((slug) => el("option", {}, slug))));
  const add = () => restructure("append", ["games"], { game: chooser.value });
  return [...parts, el("section", { class: "editor-section" }, labelled("Another game", chooser), button("Add the game", add))];
}
