// What stands around the board: each side's tray, the score sheet, and the game's questions.

import { drawPiece } from "./pieces.js";
import { describe, pieceName } from "./speech.js";
import { isWhite } from "./squares.js";

/** @typedef {import("./types.js").Host} Host */
/** @typedef {import("./types.js").View} View */

const BY_VALUE = "qrbnp";

/** A side's name, its material and the pieces that it has taken. @param {Host} host @param {"white" | "black"} side */
export function createTray({ el, t }, side) {
  const worth = el("span", { class: "worth", role: "img" });
  const taken = el("span", { class: "taken", role: "img" });
  const element = el("div", { class: `tray ${side}` }, el("b", {}, t(`side.${side}`)), worth, taken);

  /** @param {View} view */
  function draw({ history, material }) {
    const count = material[side === "white" ? 0 : 1];
    const pieces = history
      .flatMap(({ captured }) => (captured && isWhite(captured) === (side === "black") ? [captured] : []))
      .sort((one, other) => BY_VALUE.indexOf(one.toLowerCase()) - BY_VALUE.indexOf(other.toLowerCase()));
    worth.textContent = String(count);
    for (const name of ["aria-label", "title"]) worth.setAttribute(name, t("worth", { count }));
    taken.hidden = pieces.length === 0;
    taken.setAttribute("aria-label", t("taken", { pieces: pieces.map((piece) => pieceName(t, piece)).join(", ") }));
    taken.replaceChildren(...pieces.map((piece) => el("span", {}, drawPiece(piece))));
  }

  return { element, draw };
}

/** The moves so far, with a picture for each piece's letter so that they read in any language. @param {Host} host */
export function createSheet({ el, t }) {
  const element = el("ol", { class: "sheet", tabindex: "0", "aria-label": t("sheet") });

  /** @param {import("./types.js").PlayedMove} played */
  function drawMove(played) {
    const text = played.notation.replace(/^[KQRBN]/, "");
    return el("span", { role: "img", "aria-label": describe(t, played) }, drawPiece(played.piece), text);
  }

  /** @param {View} view */
  function draw({ history }) {
    const turns = history.flatMap((_, index) => (index % 2 ? [] : [history.slice(index, index + 2)]));
    element.replaceChildren(...turns.map((turn) => el("li", {}, turn.map(drawMove))));
    if (turns.length === 0) element.append(el("li", { class: "prompt" }, t("sheet.empty")));
    element.scrollTop = element.scrollHeight;
  }

  return { element, draw };
}

/** @param {Host} host */
export function createQuestions({ el, t }) {
  const element = el("dialog", { class: "card chess-question", closedby: "any" });

  /** The value of the button that is pressed, or "". @param {string} title @param {HTMLElement[]} buttons @returns {Promise<string>} */
  function ask(title, buttons) {
    const cancel = el("button", { class: "button cancel", value: "" }, t("cancel"));
    element.setAttribute("aria-label", title);
    element.replaceChildren(el("h2", {}, title), el("form", { method: "dialog" }, buttons, cancel));
    element.returnValue = "";
    element.showModal();
    return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue), { once: true }));
  }

  const promotion = () =>
    ask(
      t("promote"),
      [..."qrbn"].map((value) => el("button", { class: "button promotion", value, "aria-label": t(`piece.${value}`) }, drawPiece(value.toUpperCase()))),
    );
  const resignation = () => ask(t("resign.sure"), [el("button", { class: "button primary", value: "yes" }, t("resign.yes"))]);

  return { element, promotion, resignation };
}
