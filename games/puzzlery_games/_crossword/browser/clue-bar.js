// The current clue, between buttons for the one before and the one after.

import { drawIcon } from "./icons.js";
import { drawClue } from "./markup.js";
import { numberOf } from "./words.js";

// The bar's height is fixed so that the grid never moves. A long clue shrinks, and then scrolls.
const SCALES = [1, 0.88, 0.78, 0.7];

/** @param {import("./types.js").Host} host @param {import("./solver.js").Solver} solver */
export function createClueBar(host, solver) {
  const { el, t } = host;
  const clue = el("button", { class: "current", title: t("turn"), onclick: () => solver.turn() });
  /** @param {"previous" | "next"} name @param {1 | -1} step */
  const drawStep = (name, step) =>
    el("button", { class: "step", "aria-label": t(name), onclick: () => solver.nextEntry(step) }, drawIcon(name));
  const element = el("div", { class: "clue-bar", "data-part": "clue-bar" }, drawStep("previous", -1), clue, drawStep("next", 1));
  let drawn = "";

  function fit() {
    for (const scale of SCALES) {
      clue.style.setProperty("--scale", String(scale));
      if (clue.scrollHeight <= clue.clientHeight) break;
    }
  }

  function draw() {
    const { entry } = solver;
    const state = `${entry.id} ${entry.hidden} ${Boolean(entry.hint)}`;
    if (state === drawn) return;
    drawn = state;
    const name = el("b", {}, t(`short.${entry.direction}`, { number: numberOf(entry) }));
    clue.replaceChildren(name, " ", drawClue(host, entry, Boolean(entry.hint)));
    clue.scrollTop = 0;
    fit();
  }

  return { element, draw, fit };
}
