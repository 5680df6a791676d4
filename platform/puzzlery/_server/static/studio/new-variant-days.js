// The calendar on the New variant page, and the list of days that are picked.

import { el } from "../dom.js";

/** @typedef {{date: string, name: string, state: "free" | "ours" | "taken"}} Day */

const grid = /** @type {HTMLElement} */ (document.getElementById("days"));
const list = /** @type {HTMLElement} */ (document.getElementById("picked"));

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
const written = (date, parts) => new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** @param {string} date */
export const inWords = (date) => written(date, { weekday: "long", day: "numeric", month: "long", year: "numeric" });

/**
 * The buttons are made once and then updated, so that a redraw never takes a tap or the focus.
 * @param {Day[]} days
 * @param {Set<string>} picked
 */
export function drawDays(days, picked) {
  days.forEach(({ date, name, state }, index) => {
    const button = grid.querySelectorAll("button")[index] ?? grid.appendChild(el("button", { type: "button" }, el("b"), el("i"), el("small")));
    const startsMonth = index === 0 || date.endsWith("-01");
    button.children[0].textContent = written(date, { day: "numeric" });
    button.children[1].textContent = startsMonth ? written(date, { month: "short" }) : "";
    button.children[2].textContent = name;
    Object.assign(button.dataset, { date, state });
    Object.assign(button, { ariaLabel: `${inWords(date)}: ${name}`, ariaPressed: String(picked.has(date)) });
    // The grid starts on Monday, and getUTCDay on Sunday.
    if (index === 0) button.style.gridColumnStart = String(new Date(date).getUTCDay() || 7);
  });
}

/** @param {Set<string>} picked */
export function drawPicked(picked) {
  for (const button of grid.querySelectorAll("button")) button.ariaPressed = String(picked.has(button.dataset.date ?? ""));
  const chip = (/** @type {string} */ date) =>
    el("button", { type: "button", class: "chip", "data-date": date, "aria-label": `Remove ${inWords(date)}` }, `${inWords(date)} ×`);
  list.replaceChildren(...[...picked].sort().map(chip));
}
