import { pause, throwConfetti } from "../shared/effects.js";
import { createBoard } from "./board.js";
import { watchInput } from "./input.js";
import { createQuestions, createSheet, createTray } from "./panels.js";
import { describe, pieceName } from "./speech.js";
import { afterMove, ends, isWhite, NAMES } from "./squares.js";

// The player's piece lands before the computer's sets off, however soon the reply comes.
const REPLY_MS = 520;
const TOPPLE_MS = 900;

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  // What is drawn. It lags behind `host.view` while a move is shown.
  let view = host.view;
  /** @type {number | null} */
  let chosen = null;
  /** @type {number | null} */
  let pending = null;
  /** @type {Promise<void> | null} */
  let exchange = null;

  const board = createBoard(host);
  const [white, black] = [createTray(host, "white"), createTray(host, "black")];
  const sheet = createSheet(host);
  const questions = createQuestions(host);
  const counter = el("b", { class: "counter" });
  const status = el("span", { class: "status" });
  const hintsLeft = el("small");
  const undoButton = el("button", { class: "button undo", "aria-keyshortcuts": "U", onclick: undo }, t("undo"));
  const hintButton = el("button", { class: "button hint", "aria-keyshortcuts": "?", onclick: askForHint, hidden: !view.rules.hints }, t("hint"), hintsLeft);
  const resignButton = el("button", { class: "button resign", onclick: resign });
  undoButton.hidden = !view.rules.undo;
  const controls = el("div", { class: "controls" }, undoButton, hintButton, resignButton);
  const layout = el("div", { class: "chess" }, black.element, board.element, white.element, el("p", { class: "line" }, counter, status), sheet.element, controls);

  const squares = () => view.rows.join("");
  const canHint = () => view.hintsLeft > 0 && !view.hint && !view.ending;
  const movesOf = (/** @type {number | null} */ square) => view.legal.filter((move) => ends(move)[0] === square);

  /** @param {number} square */
  function lift(square) {
    if (exchange || view.ending || !isWhite(squares()[square] ?? "")) return false;
    [chosen, pending] = [square, null];
    draw();
    const targets = [...new Set(movesOf(square).map((move) => move.slice(2, 4)))].join(", ");
    host.announce(t(targets ? "said.chosen" : "said.stuck", { piece: pieceName(t, squares()[square]), targets }));
    return true;
  }

  function putBack() {
    if (exchange) return;
    [chosen, pending] = [null, null];
    draw();
  }

  /** @param {number} square @param {boolean} isTouch A finger can miss, so its move takes a second tap. */
  function press(square, isTouch) {
    if (exchange) return;
    const move = movesOf(chosen).find((each) => ends(each)[1] === square);
    // A promotion asks a question of its own.
    if (move && isTouch && pending !== square && !move[4]) {
      pending = square;
      draw();
      host.announce(status.textContent ?? "");
    } else if (move) {
      play(move);
    } else if (square === chosen || !lift(square)) {
      if (chosen !== null && square !== chosen) host.toast(t(view.check ? "refused.in-check" : "refused.illegal"));
      putBack();
    }
  }

  /** @param {number | null} square */
  function drop(square) {
    if (exchange) return;
    const move = movesOf(chosen).find((each) => ends(each)[1] === square);
    if (move) play(move);
    else draw();
  }

  /** @param {string} legal For a promotion, the player still chooses the piece. */
  async function play(legal) {
    const promotion = legal[4] ? await questions.promotion() : "";
    if (legal[4] && !promotion) return putBack();
    const move = legal.slice(0, 4) + promotion;
    const before = view.history.length;
    board.draw({ board: afterMove(squares(), move), last: move });
    status.textContent = t("status.thinking");
    send({ move }, REPLY_MS, () => view.history.slice(before).map((played) => describe(t, played)).join(". "));
  }

  function undo() {
    if (!exchange) send({ undo: true }, 0, () => t("said.undone"));
  }

  async function askForHint() {
    if (exchange || (canHint() && view.hintsTaken === 0 && !(await host.confirmHint()))) return;
    send({ hint: true }, 0, statusText);
  }

  async function resign() {
    if (!exchange && (view.ending || (await questions.resignation()))) send({ resign: true }, 0, () => "");
  }

  /** @param {object} action @param {number} milliseconds The least time that it takes. @param {() => string} tell */
  function send(action, milliseconds, tell) {
    layout.dataset.stage = "waiting";
    exchange ??= Promise.all([host.move(action), pause(host, milliseconds)]).then(
      () => {
        settle();
        host.announce([tell(), view.ending && statusText()].filter(Boolean).join(". "));
      },
      (error) => {
        settle();
        if (!error.code) throw error;
        host.toast(error.message);
      },
    );
  }

  function settle() {
    exchange = null;
    update(host.view);
  }

  function statusText() {
    if (view.ending) return t(`ending.${view.ending}`) + (view.over ? "" : ` ${t("status.undo")}`);
    if (pending !== null) return t("status.confirm", { square: NAMES[pending] });
    if (chosen !== null && movesOf(chosen).length === 0) return t(view.check ? "refused.in-check" : "status.stuck");
    if (view.hint) return t("status.hint", { from: view.hint.slice(0, 2), to: view.hint.slice(2, 4) }) + (view.hint[4] ? ` (${t(`piece.${view.hint[4]}`)})` : "");
    if (view.check) return t("status.check");
    const taken = view.history.at(-1)?.captured;
    return taken ? t(`status.lost.${taken.toLowerCase()}`) : t(view.moves ? "status.turn" : "status.first");
  }

  function draw() {
    board.draw({
      board: squares(),
      last: view.history.at(-1)?.move,
      hint: view.hint,
      chosen,
      targets: movesOf(chosen).map((move) => ends(move)[1]),
      pending,
      check: view.check ? squares().indexOf(view.history.length % 2 ? "k" : "K") : null,
      isMate: view.ending === "win" || view.ending === "loss",
    });
    status.textContent = statusText();
  }

  /** @param {import("./types.js").View} latest */
  function update(latest) {
    [view, chosen, pending] = [latest, null, null];
    layout.dataset.stage = view.over ? "over" : view.ending ? "ended" : "ready";
    controls.hidden = view.over;
    for (const panel of [white, black, sheet]) panel.draw(view);
    counter.textContent = t("moves", { count: view.moves });
    hintsLeft.textContent = String(view.hintsLeft);
    // Not `disabled`: the button keeps the focus, and pressing it explains why it cannot be used.
    undoButton.setAttribute("aria-disabled", String(!view.canUndo));
    hintButton.setAttribute("aria-disabled", String(!canHint()));
    undoButton.classList.toggle("primary", Boolean(view.ending));
    resignButton.textContent = t(view.ending ? "accept" : "resign");
    draw();
  }

  async function celebrate() {
    await exchange;
    if (view.ending === "resigned") return;
    await pause(host, TOPPLE_MS);
    if (view.ending === "win") await throwConfetti(host, layout);
  }

  watchInput(board, { press, lift, drop, keys: { escape: putBack, u: undo, "?": askForHint } });
  root.append(layout, questions.element);
  update(view);
  return { update, celebrate };
}
