// The Across and Down lists, which follow the cursor.

import { drawClue } from "./markup.js";
import { DIRECTIONS } from "./sheet.js";
import { numberOf } from "./words.js";

/** @param {import("./types.js").Host} host @param {import("./solver.js").Solver} solver @param {(id: string) => void} onChoose */
export function createClueLists(host, solver, onChoose) {
  const { el, t } = host;
  const items = new Map(
    solver.sheet.entries.map(({ id }) => [id, el("li", { "data-part": "clue", "data-clue": id, onclick: () => onChoose(id) })]),
  );
  /** @type {Map<string, string>} What each item was last drawn with. */
  const drawn = new Map();
  const itemOf = (/** @type {string} */ id) => /** @type {HTMLElement} */ (items.get(id));

  const sections = DIRECTIONS.filter((direction) => host.view.clues[direction].length).map((direction) => {
    const heading = el("h2", { id: `clues-${direction}` }, t(direction));
    const list = host.view.clues[direction].map(({ id }) => itemOf(id));
    return el("section", {}, heading, el("ol", { tabindex: "0", "aria-labelledby": heading.id }, list));
  });
  const element = el("div", { class: "lists", "data-part": "clues" }, sections);

  function draw() {
    const { sheet, cursor } = solver;
    const crossing = sheet.crossingsOf(cursor).map(({ id }) => id);
    const related = sheet.relatedTo(solver.entry);
    for (const entry of sheet.entries) {
      const { id } = entry;
      const light = id === cursor.id ? "entry" : crossing.includes(id) ? "crossing" : related.includes(entry) ? "related" : "";
      const letters = entry.path.map((cell) => sheet.contents[cell].letter);
      const isFilled = !sheet.view.solved && sheet.isFilled(entry);
      const state = [light, isFilled, entry.hinted, sheet.view.solved, letters].join();
      if (drawn.get(id) === state) continue;
      drawn.set(id, state);
      const item = itemOf(id);
      const boxes = letters.map((letter) => el("span", {}, letter));
      item.dataset.light = light;
      item.ariaCurrent = light === "entry" ? "true" : null;
      item.toggleAttribute("data-filled", isFilled);
      item.replaceChildren(
        el("b", {}, numberOf(entry)),
        el(
          "div",
          {},
          drawClue(host, entry),
          entry.plonk && el("em", { class: "plonk" }, t("plonk")),
          el("div", { class: "boxes", "aria-hidden": "true" }, boxes),
        ),
      );
    }
    for (const [at, box] of itemOf(cursor.id).querySelectorAll(".boxes span").entries()) {
      box.toggleAttribute("data-cursor", at === cursor.at);
    }
  }

  /** Not `scrollIntoView`, which would scroll the page too. */
  function follow() {
    for (const { id } of [...solver.sheet.crossingsOf(solver.cursor), solver.cursor]) {
      const list = /** @type {HTMLElement} */ (itemOf(id).parentElement);
      // On a phone the two lists scroll as one, under their headings.
      const scroller = getComputedStyle(list).overflowY === "visible" ? element : list;
      const [item, port] = [itemOf(id), scroller].map((each) => each.getBoundingClientRect());
      const covered = scroller === list ? 0 : (list.previousElementSibling?.clientHeight ?? 0);
      if (item.top >= port.top + covered && item.bottom <= port.bottom) continue;
      scroller.scrollBy(0, item.top - port.top - Math.max(covered, (port.height - item.height) / 3));
    }
  }

  return { element, draw, follow };
}
