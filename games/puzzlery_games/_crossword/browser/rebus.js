// The field for putting several characters in one cell. It takes the toolbar's place while it is open.

import { cellText, LONGEST_REBUS } from "./solver.js";

/**
 * @param {import("./types.js").Host} host @param {import("./solver.js").Solver} solver
 * @param {{onChange(): void, onClose(): void}} listeners
 */
export function createRebus(host, solver, { onChange, onClose }) {
  const { el, t } = host;
  const field = el("input", {
    "aria-label": t("rebus.field"),
    placeholder: t("rebus.field"),
    maxlength: LONGEST_REBUS,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "done",
    oninput: onChange,
    onkeydown,
    // Our keys lack some alphabets, so a tap on the field brings up the phone's own.
    onpointerdown: () => field.removeAttribute("inputmode"),
  });
  const element = el(
    "div",
    { class: "rebus", hidden: true },
    field,
    el("button", { class: "button small primary", tabindex: "-1", onclick: commit }, t("done")),
    el("button", { class: "button small", tabindex: "-1", onclick: close }, t("cancel")),
  );

  function close() {
    if (element.hidden) return;
    element.hidden = true;
    onClose();
  }

  function commit() {
    if (element.hidden) return;
    const text = cellText(field.value);
    close();
    if (text === solver.sheet.contents[solver.cell].letter) return;
    if (text) solver.type(text);
    else solver.clear([solver.cell]);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.isComposing || !["Enter", "Insert", "Escape", "Tab"].includes(event.key)) return;
    event.stopPropagation();
    // Tab goes on from the grid to the next control, which is the keyboard's way out of the grid.
    if (event.key !== "Tab") event.preventDefault();
    if (event.key === "Escape") close();
    else commit();
  }

  return {
    element,
    commit,
    close,

    /** The text so far, or null while the field is closed. */
    get draft() {
      return element.hidden ? null : cellText(field.value);
    },

    open() {
      if (solver.sheet.view.solved) return;
      field.value = solver.sheet.contents[solver.cell].letter;
      field.readOnly = solver.sheet.isLocked(solver.cell);
      field.inputMode = solver.preferences.screenKeys ? "none" : "text";
      element.hidden = false;
      onChange();
      field.focus({ preventScroll: true });
    },

    /** @param {string} key One of the keys on the screen. */
    press(key) {
      if (field.readOnly) return;
      field.value = key === "Backspace" ? [...field.value].slice(0, -1).join("") : cellText(field.value + key);
      onChange();
    },
  };
}
