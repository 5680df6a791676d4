import { play, throwConfetti } from "../shared/effects.js";
import { createControls } from "../spelltower/controls.js";
import { findFault, forecast, readTiles } from "../spelltower/rules.js";
import { createTower } from "../spelltower/tower.js";
import { refreeze, shatter } from "./motion.js";
import { createButtons, createTally, createWordBar } from "./panels.js";
import { drawReview } from "./review.js";

/** @typedef {import("./types.js").View} View */

// With every letter worth the same, a typed word's best path is the one that clears the most.
const VALUES = Object.fromEntries([..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => [letter, 1]));

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  /** @type {Promise<unknown> | undefined} */
  let settling;
  /** @type {string[]} */
  let drawn = [];

  const tower = createTower(host);
  const table = el("div", { class: "tracing cubes" });
  const controls = createControls(host, table, tower, { show, played, refused: () => play(bar.element, "shake") });
  const undo = controls.inTurn(() => takeBack({ undo: true }));
  const tally = createTally(host);
  const bar = createWordBar(host, controls.clear, controls.submit);
  const buttons = createButtons(host, {
    undo: controls.thenInvite(undo),
    restart: controls.thenInvite(controls.inTurn(() => takeBack({ restart: true }))),
    finish: controls.inTurn(() => controls.send({ done: true }, ({ view }) => draw(view))),
  });
  table.append(controls.field, tally.element, tower.element, bar.element, buttons.element);

  /** @param {import("./types.js").Picked} picked */
  function show(picked) {
    const fault = findFault(host.view, picked.word, picked.path);
    const cleared = fault ? [] : forecast(picked.tiles, picked.path).cleared;
    tower.mark(picked.path, cleared);
    return bar.draw(picked, fault, cleared.length);
  }

  /** @param {{view: View, result: import("./types.js").Result}} reply @param {import("./types.js").Picked} picked */
  function played({ view, result: { cleared = [] } }, { word, last }) {
    draw(view, { cleared, origin: last, label: `−${cleared.length}`, vanish: shatter });
    const said = t("said.played", { word, count: cleared.length, left: view.left });
    host.announce(view.stuck ? `${said} ${t("bar.stuck")}` : said);
  }

  /** @param {object} move */
  function takeBack(move) {
    if (!host.view.words.length) return;
    controls.send(move, ({ view, result: { undone = [] } }) => {
      draw(view);
      host.announce(t("said.undone", { words: undone.join(", ").toUpperCase(), left: view.left }));
    });
  }

  /** @param {View} view @param {object} [clearing] What a word just did, to show in motion. */
  function draw(view, clearing) {
    const tiles = readTiles({ rows: view.rows, values: VALUES, minimums: [] });
    settling = tower.draw(tiles, clearing);
    if (!clearing && !host.reducedMotion) refreeze(tower.grid, drawn, view.rows);
    drawn = view.rows;
    tally.draw(view);
    buttons.draw(view);
    controls.offer(tiles);
    if (!view.left) tower.board.append(el("p", { class: "stamp", "aria-hidden": "true" }, t("end.stamp")));
  }

  /** @param {KeyboardEvent} event */
  function undoByKey(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (!isUndo || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    undo();
  }

  async function celebrate() {
    if (!host.view.left) await Promise.all([settling, throwConfetti(host, table)]);
  }

  document.addEventListener("keydown", undoByKey, { signal: controls.signal });
  root.append(table, buttons.dialog);
  controls.begin(() => draw(host.view));
  return {
    update: (/** @type {View} */ view) => draw(view),
    celebrate,
    review: host.view.par === null ? undefined : (/** @type {HTMLElement} */ card) => drawReview(host, card),
  };
}
