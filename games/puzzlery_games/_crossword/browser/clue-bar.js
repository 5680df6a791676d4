// The current clue, between buttons for the one before and the one after.

import { drawIcon } from "./icons.js";
import { drawClue } from "./markup.js";

// So that the grid keeps still, a long clue shrinks first. Only then does the bar grow, and at last scroll.
const SCALES = [1, 0.9, 0.8];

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
    element.removeAttribute("data-tall");
    for (const scale of SCALES) {
      clue.style.setProperty("--scale", String(scale));
      if (clue.scrollHeight <= clue.clientHeight) return;
    }
    element.toggleAttribute("data-tall", true);
  }

  function draw() {
    const { entry } = solver;
    const state = `${entry.id} ${entry.hidden} ${Boolean(entry.hint)}`;
    if (state === drawn) return;
    drawn = state;
    const name = el("b", {}, entry.label ?? t(`short.${entry.direction}`, { number: String(entry.number) }));
    clue.replaceChildren(name, " ", drawClue(host, entry, Boolean(entry.hint)));
    fit();
    clue.scrollTop = entry.hinted ? clue.scrollHeight : 0;
  }

  return { element, draw, fit };
}
