// What stands round the cubes: the tally, the word being made and the buttons.

import { createDialog } from "../spelltower/panels.js";

/** @typedef {import("./types.js").Host} Host @typedef {import("./types.js").View} View */

/** The cubes left, and a slot for each word of par, which fills as words are played. @param {Host} host */
export function createTally(host) {
  const { el, t } = host;
  const left = el("p", { class: "left" });
  const goal = el("p", { class: "goal" });
  const slots = el("ol", { class: "slots", tabindex: "0", "aria-label": t("words") });

  /** @param {View} view */
  function draw({ words, par, best, left: count, done }) {
    left.replaceChildren(el("b", {}, String(count)), " ", el("small", {}, t("left", { count })));
    const aims = [par !== null && t("par", { count: par }), best.left < count && t("best", { count: best.left })];
    goal.textContent = aims.filter(Boolean).join(" · ");
    const filled = words.map(({ word, cubes }) =>
      el("li", { "data-part": "word" }, el("b", {}, word.toUpperCase()), " ", el("small", {}, `−${cubes}`)),
    );
    const open = done ? 0 : Math.max(0, (par ?? 0) - words.length);
    slots.replaceChildren(...filled, ...Array.from({ length: open }, () => el("li", { class: "open", "aria-hidden": "true" })));
    slots.scrollTop = filled.at(-1)?.offsetTop ?? 0;
  }

  return { element: el("div", { class: "tally" }, left, goal, slots), draw };
}

/** @param {Host} host @param {() => void} clear @param {() => void} submit */
export function createWordBar(host, clear, submit) {
  const { el, t } = host;
  const [title, note] = [el("b"), el("small")];
  const buttons = [
    el("button", { class: "button small", "aria-label": t("clear"), onclick: clear }, "×"),
    el("button", { class: "button small primary", onclick: submit }, t("play")),
  ];
  const element = el("div", { class: "word-bar" }, el("p", {}, title, note), ...buttons);

  /** @param {string} state @param {string} heading @param {...(string | false)} details */
  function write(state, heading, ...details) {
    element.dataset.state = state;
    title.textContent = heading;
    note.textContent = details.filter(Boolean).join(" · ");
    for (const button of buttons) button.hidden = !["ready", "faulty"].includes(state);
  }

  function writeEnd() {
    const { left, words, par } = host.view;
    if (left) return write("done", t("end.left", { count: left }));
    const against = par !== null && words.length <= par && t(words.length < par ? "end.under-par" : "end.par");
    write("cleared", t("end.cleared", { count: words.length }), against);
  }

  /**
   * Returns the same in words, for a screen reader.
   * @param {import("./types.js").Picked} picked @param {string | null} fault @param {number} count Cubes that it would clear.
   */
  function draw({ word, path, paths, tiles }, fault, count) {
    if (host.complete) writeEnd();
    else if (!word && host.view.stuck) write("stuck", t("bar.stuck"), t("bar.stuck.advice"));
    else if (!word) write("idle", t("bar.idle"));
    if (!word) return t("said.cleared");
    const which = paths.length > 1 && t("bar.path", { number: paths.indexOf(path) + 1, count: paths.length });
    const effect = count === tiles.length ? t("bar.all") : t("bar.clears", { count });
    const verdict = fault ? t(`bar.${fault}`) : effect;
    write(fault ? "faulty" : "ready", word, verdict, which);
    const from = which && t("said.from", { row: path[0].row + 1, column: path[0].column + 1 });
    return [word, verdict, which, from].filter(Boolean).join(", ");
  }

  return { element, draw };
}

/** @param {Host} host @param {Record<"undo" | "restart" | "finish", () => void>} actions */
export function createButtons(host, { undo, restart, finish }) {
  const { el, t } = host;
  /** @param {string} name @param {() => void} onclick */
  const button = (name, onclick) => el("button", { class: `button small ${name}`, onclick }, t(name));
  const takers = [button("undo", undo), button("restart", restart)];
  const warning = el("p");
  /** @type {HTMLDialogElement} */
  const dialog = createDialog(
    host,
    t("stop.title"),
    warning,
    el("button", { class: "button" }, t("stop.no")),
    el("button", { class: "button primary", onclick: finish }, t("stop.yes")),
  );
  const element = el("div", { class: "buttons" }, ...takers, button("stop", () => dialog.showModal()));

  /** @param {View} view */
  function draw({ words, best }) {
    // A button that was really disabled would drop the keyboard's focus.
    for (const taker of takers) taker.ariaDisabled = String(!words.length);
    element.hidden = host.complete;
    warning.textContent = best.words ? t("stop.best", { count: best.left }) : t("stop.nothing");
  }

  return { element, dialog, draw };
}
