// The words by length: those found, those hinted at, and a dot for each that is still hidden.

import { play } from "../shared/effects.js";

/** @typedef {import("./types.js").View} View */

/** @param {import("./types.js").Host} host */
export function createList({ el, t }) {
  const element = el("div", { class: "list", role: "group", tabindex: "0", "aria-label": t("list"), "data-part": "list" });

  /** @param {string} text @param {"found" | "extra" | "missed" | "hinted"} kind */
  function chip(text, kind) {
    const note = kind !== "found" && el("span", { class: "visually-hidden" }, t(`word.${kind}`));
    return el("li", { class: kind, "data-text": text, "data-part": "word" }, text, note);
  }

  /** @param {View} view @param {number} length */
  function group(view, length) {
    const isOwn = (/** @type {{length: number}} */ each) => each.length === length;
    const count = view.groups.find(isOwn)?.count ?? 0;
    const found = view.found.filter(({ word }) => isOwn(word)).sort((a, b) => (a.word < b.word ? -1 : 1));
    const listed = found.filter(({ extra }) => !extra).length;
    const shown = view.missed
      ? view.missed.filter(isOwn).map((word) => chip(word, "missed"))
      : view.hinted.filter(isOwn).map(({ start }) => chip(start.padEnd(length, "·"), "hinted"));
    const hidden = Array.from({ length: count - listed - shown.length }, () => el("li", { class: "dot", "aria-hidden": "true" }));
    const heading = el(
      "p",
      { class: count > 0 && listed === count ? "whole" : null },
      el("b", { "aria-hidden": "true" }, String(length)),
      el("span", { class: "visually-hidden" }, t("group", { length, listed, count })),
    );
    const chips = found.map(({ word, extra }) => chip(word, extra ? "extra" : "found"));
    return el("div", { class: "group" }, heading, el("ul", {}, ...chips, ...shown, ...hidden));
  }

  /** @param {View} view */
  function draw(view) {
    const lengths = new Set([...view.groups, ...view.found.map(({ word }) => word)].map(({ length }) => length));
    element.replaceChildren(...[...lengths].sort((a, b) => a - b).map((length) => group(view, length)));
  }

  /** Scrolls to a word or a hint, and makes it jump. @param {string} text */
  function point(text) {
    const item = [...element.querySelectorAll("li")].findLast((each) => each.dataset.text === text);
    if (!item) return;
    element.scrollTop = item.offsetTop - (element.clientHeight - item.offsetHeight) / 2;
    play(item, "arrive");
  }

  return { element, draw, point };
}
