// Puts the crossword's parts on the page, and redraws them when the solver's state changes.

import { throwConfetti } from "../shared/effects.js";
import { createAssists } from "./assists.js";
import { createBoard } from "./board.js";
import { createClueBar } from "./clue-bar.js";
import { createClueLists } from "./clue-lists.js";
import { drawSpans } from "./markup.js";
import { createMenus } from "./menus.js";
import { preparePrinting } from "./printing.js";
import { watchRealKeys } from "./real-keys.js";
import { createRebus } from "./rebus.js";
import { createScreenKeys } from "./screen-keys.js";
import { Solver } from "./solver.js";
import { createTeammates } from "./teammates.js";
import { createToolbar } from "./toolbar.js";
import { bylineOf, cursorWords } from "./words.js";

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  let isListing = false;
  let wasFull = false;
  /** @type {import("./types.js").Cursor | undefined} */
  let lastCursor;

  const solver = new Solver(host, draw);
  const assists = createAssists(host, solver);
  const board = createBoard(host, solver.sheet, {
    onTap(cell) {
      const isRebusCell = rebus.draft !== null && cell === solver.cell;
      rebus.commit();
      if (!isRebusCell) solver.tap(cell);
      board.focus();
    },
    onZoom: () => toolbar.drawZoom(board.zoom.offer),
  });
  const teammates = createTeammates(host, board.cells);
  const bar = createClueBar(host, solver);
  const lists = createClueLists(host, solver, (id) => {
    solver.choose(id);
    board.focus();
  });
  const rebus = createRebus(host, solver, { onChange: draw, onClose: returnToGrid });
  const menus = createMenus(host, solver, assists, { print: preparePrinting(host, solver), onClose: returnToGrid });
  const toolbar = createToolbar(host, solver, {
    pencil: () => solver.togglePencil(),
    rebus: rebus.open,
    hint: assists.hint,
    check: menus.assist,
    more: menus.more,
    list() {
      isListing = !isListing;
      draw();
      fitToScreen();
    },
    zoom() {
      board.zoom.toggle();
      follow();
    },
  });
  const keys = createScreenKeys(host, (key) => {
    if (rebus.draft !== null) rebus.press(key);
    else if (key === "Backspace") solver.backspace();
    else solver.type(key);
  });

  const { intro, width, height } = host.view;
  const status = el("p", { class: "byline" });
  const notes = el("div", { class: "notes" }, status, intro && el("button", { class: "intro", onclick: menus.intro }, drawSpans(host, intro)));
  const controls = el("div", { class: "controls" }, toolbar.element, rebus.element);
  const layout = el("div", { class: "crossword" }, notes, board.element, bar.element, controls, lists.element, keys);
  layout.style.setProperty("--columns", String(width));
  layout.style.setProperty("--rows", String(height));

  for (const part of [bar.element, controls, keys]) {
    // A clicked button that took the focus would be pressed again by Space or Enter.
    part.addEventListener("mousedown", (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  }
  // A rebus belongs to the cell that it was opened in, so it is written before the cursor leaves.
  for (const part of [bar.element, lists.element]) part.addEventListener("click", rebus.commit, { capture: true });

  function returnToGrid() {
    draw();
    board.focus();
  }

  function follow() {
    board.follow(solver.entry.path);
    lists.follow();
  }

  function fitToScreen() {
    bar.fit();
    toolbar.drawZoom(board.zoom.offer);
    follow();
  }

  /** A full grid that is not solved says so, once the server has seen all of it. */
  function drawStatus() {
    const { sheet, sender } = solver;
    const isFull = sheet.isFull && !sheet.view.solved && (wasFull || !sender.unsent.length);
    if (isFull && !wasFull) host.toast(t("full"));
    wasFull = isFull;
    status.textContent = isFull ? t("full") : bylineOf(host);
    status.toggleAttribute("data-full", isFull);
  }

  function draw() {
    const { sheet, cursor } = solver;
    const { solved } = sheet.view;
    if (solved) rebus.close();
    layout.toggleAttribute("data-listing", isListing);
    layout.toggleAttribute("data-pencil", solver.pencil && !solved);
    keys.hidden = solved || !solver.preferences.screenKeys;
    toolbar.element.hidden = rebus.draft !== null;
    if (solved && !layout.hasAttribute("data-solved")) board.zoom.showWhole();
    layout.toggleAttribute("data-solved", solved);
    const hadFocus = board.element.contains(document.activeElement);
    board.draw(sheet, cursor, rebus.draft);
    teammates.draw(sheet, cursor);
    bar.draw();
    lists.draw();
    toolbar.draw(isListing);
    drawStatus();
    // A letter from elsewhere must not scroll the grid, move the focus or interrupt a screen reader.
    if (cursor === lastCursor) return;
    if (hadFocus) board.focus();
    follow();
    if (lastCursor || !solved) host.announce(cursorWords(host, sheet, cursor, cursor.id !== lastCursor?.id));
    lastCursor = cursor;
  }

  root.append(layout, menus.element);
  draw();
  const resizes = new ResizeObserver(fitToScreen);
  for (const part of [board.element, lists.element]) resizes.observe(part);
  watchRealKeys(root, solver, {
    rebus: rebus.open,
    hint: assists.hint,
    focus() {
      rebus.commit();
      board.focus();
    },
  });
  if (!host.complete) board.focus();

  return {
    update: () => solver.refresh(),
    updateTeammates: () => teammates.draw(solver.sheet, solver.cursor),

    flush() {
      rebus.commit();
      return solver.sender.flush();
    },

    async celebrate() {
      menus.element.close();
      // A grid that was mostly revealed does not count as solved.
      const written = solver.sheet.contents.filter(({ letter, mark }) => letter && mark !== "given");
      if (2 * written.filter(({ mark }) => mark === "revealed").length > written.length) return;
      host.announce(t("solved"));
      board.element.dataset.effect = "wave";
      await throwConfetti(host, root);
    },
  };
}
