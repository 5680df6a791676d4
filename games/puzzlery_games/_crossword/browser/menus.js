// The dialogs: checking and revealing, and everything that has no button of its own.

import { drawSpans } from "./markup.js";
import { PREFERENCES } from "./preferences.js";
import { bylineOf } from "./words.js";

/** @typedef {import("./types.js").Child} Child */

const SCOPES = /** @type {const} */ (["cell", "entry", "grid"]);

/**
 * @param {import("./types.js").Host} host
 * @param {import("./solver.js").Solver} solver
 * @param {ReturnType<typeof import("./assists.js").createAssists>} assists
 * @param {{print(isBlank: boolean): void, onClose(): void}} actions
 */
export function createMenus(host, solver, assists, { print, onClose }) {
  const { el, t } = host;
  const element = el("dialog", { class: "card crossword-menu", closedby: "any", onclose: () => element.open || onClose() });

  /** @param {string} title @param {...Child} parts */
  function show(title, ...parts) {
    const leave = el("button", { class: "button small", autofocus: true, onclick: () => element.close() }, t("close"));
    element.ariaLabel = title;
    element.replaceChildren(el("header", {}, el("h2", {}, title), leave), el("div", { class: "parts", tabindex: "0" }, parts));
    element.showModal();
  }

  /** @param {string} label @param {() => unknown} run */
  function drawChoice(label, run) {
    const onclick = () => {
      element.close();
      run();
    };
    return el("button", { class: "button small", onclick }, label);
  }

  /** @param {string} title @param {Child[]} choices */
  const drawGroup = (title, choices) =>
    el("div", { role: "group", "aria-label": title }, el("h3", {}, title), el("div", { class: "choices" }, choices));

  /** For a step that cannot be taken back. @param {string} name @param {() => unknown} run */
  function confirm(name, run) {
    show(t(`${name}.ask`), el("p", {}, t(`${name}.about`)), el("div", { class: "choices" }, drawChoice(t(`${name}.yes`), run)));
  }

  /** @param {keyof import("./preferences.js").Preferences} name */
  function drawPreference(name) {
    const box = el("input", { type: "checkbox", checked: solver.preferences[name] });
    box.addEventListener("change", () => solver.prefer(name, box.checked));
    return el("label", {}, box, t(`prefer.${name}`));
  }

  /** @param {import("./assists.js").Scope} scope */
  const reveal = (scope) => (scope === "grid" ? confirm("reveal.grid", () => assists.reveal(scope)) : assists.reveal(scope));

  return {
    element,

    assist() {
      const { canCheck, canReveal, assisted } = host.view;
      show(
        t("assist"),
        el("p", {}, t(assisted ? "assist.already" : "assist.cost")),
        canCheck && drawGroup(t("check"), SCOPES.map((scope) => drawChoice(t(`scope.${scope}`), () => assists.check(scope)))),
        canReveal && drawGroup(t("reveal"), SCOPES.map((scope) => drawChoice(t(`scope.${scope}`), () => reveal(scope)))),
      );
    },

    intro: () => show(t("intro"), el("p", { class: "wording" }, drawSpans(host, host.view.intro ?? []))),

    more() {
      const { solved, rebus, copyright } = host.view;
      const cells = [...solver.sheet.cells.keys()];
      const wrong = cells.filter((cell) => solver.sheet.contents[cell].mark === "wrong");
      const about = [bylineOf(host), copyright, rebus && t("rebus.some")].filter(Boolean);
      show(
        host.puzzle.name,
        !solved && el("div", { role: "group", "aria-label": t("prefer") }, el("h3", {}, t("prefer")), PREFERENCES.map(drawPreference)),
        !solved &&
          drawGroup(t("clear"), [
            drawChoice(t("scope.entry"), () => solver.clear(solver.entry.path)),
            wrong.length > 0 && drawChoice(t("scope.wrong"), () => solver.clear(wrong)),
            drawChoice(t("scope.grid"), () => confirm("clear.grid", () => solver.clear(cells))),
          ]),
        drawGroup(t("print"), [
          drawChoice(t("print.blank"), () => print(true)),
          drawChoice(t(solved ? "print.solved" : "print.letters"), () => print(false)),
        ]),
        ...about.map((line) => el("p", { class: "about" }, line)),
      );
    },
  };
}
