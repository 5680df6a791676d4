// Equinox: the play itself. host.js talks to the site, rules.js judges and board.js draws.

import * as board from "./board.js";
import * as host from "./host.js";
import * as rules from "./rules.js";
import { EMPTY, MOON, NAMES, SIZE, SUN } from "./rules.js";

const HINT_SECONDS = 15;
const CELEBRATION_MS = 1500;
// A moon takes two taps, so the sun on the way to it is no mistake.
const PATIENCE_MS = 700;
const COLOURS = ["g_bg", "g_bgAlt", "fg", "keyStrong", "error"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const RULES = "Three suns and three moons in each line, and never three alike together.";
const AFTER_GAME = "Now trace an orbit: sun, moon, sun, for as long as you can.";

const main = document.querySelector("main");
const settings = {};
const history = [];
let puzzle, state, patience, furthestOrbit;
let [cursor, lastChanged, broken, mostLines] = [0, null, [], -1];
let [orbit, bestOrbit] = [[], 0];
let [isRunning, isSolved] = [false, false];

const isFixed = (cell) => !isSolved && puzzle.givens[cell] !== EMPTY;
const saved = () => JSON.stringify({ ...state, sky: state.sky.join("") });

function say(text) {
  const status = document.querySelector("#status");
  // A screen reader would repeat the same words.
  if (status.textContent !== text) status.textContent = text;
}

function draw() {
  main.classList.toggle("solved", isSolved);
  main.classList.toggle("paused", !isRunning && !isSolved);
  const signs = isSolved ? [] : puzzle.signs;
  board.draw({ sky: state.sky, signs, cursor, isFixed, broken, orbit });
}

function deeds() {
  return [
    { id: "placed", value: state.sky.filter((mark, cell) => mark !== puzzle.givens[cell]).length },
    { id: "lines", value: rules.balancedLines(state.sky, puzzle.signs) },
    { id: "hints", value: state.hints, persist: true },
    { id: "corrections", value: state.corrections, persist: true },
  ];
}

function showFaults() {
  const faults = rules.faults(state.sky, puzzle.signs);
  // A full sky that is wrong must say so, whatever the setting.
  const shown = settings.showFaults || !state.sky.includes(EMPTY) ? faults : [];
  broken = shown.flatMap((fault) => fault.cells);
  if (shown.length) say(`You have ${shown[0].text}.`);
  draw();
}

function change(cell, mark, message = RULES) {
  [cursor, lastChanged, state.sky[cell]] = [cell, cell, mark];
  clearTimeout(patience);
  broken = [];
  if (state.sky.join() === puzzle.solution.join()) return finish();
  patience = setTimeout(showFaults, PATIENCE_MS);
  say(message);
  draw();
  host.save(saved());
  const lines = rules.balancedLines(state.sky, puzzle.signs);
  if (lines > mostLines) host.checkpoint("progress", deeds());
  mostLines = Math.max(lines, mostLines);
}

function place(mark) {
  if (isFixed(cursor)) return say("That one is fixed.");
  if (mark === state.sky[cursor]) return;
  if (cursor !== lastChanged) {
    history.push([cursor, state.sky[cursor]]);
    if (state.sky[cursor] !== EMPTY) state.corrections += 1;
  }
  document.querySelector("#echo").textContent = `${NAMES[mark]}, ${board.placeOf(cursor)}`;
  change(cursor, mark);
}

function cycle() {
  const first = settings.firstTap === "moon" ? MOON : SUN;
  place({ [EMPTY]: first, [first]: rules.opposite(first) }[state.sky[cursor]] ?? EMPTY);
}

function undo() {
  if (!history.length) return say("There is nothing to undo.");
  const [cell, mark] = history.pop();
  state.corrections += 1;
  change(cell, mark, `${board.placeOf(cell)} is ${NAMES[mark]} again.`);
  lastChanged = null;
}

function hint() {
  state.hints += 1;
  host.addPenalty(HINT_SECONDS);
  const wrong = state.sky.findIndex((mark, at) => mark !== EMPTY && mark !== puzzle.solution[at]);
  if (wrong >= 0) {
    history.push([wrong, state.sky[wrong]]);
    return change(wrong, EMPTY, `${board.placeOf(wrong)} was not a ${NAMES[state.sky[wrong]]}.`);
  }
  const { cell, mark, otherwise } = rules.nextStep(state.sky, puzzle.signs);
  history.push([cell, EMPTY]);
  const reason = `A ${NAMES[rules.opposite(mark)]} would leave ${otherwise}.`;
  change(cell, mark, `${board.placeOf(cell)} is a ${NAMES[mark]}. ${reason}`);
}

function finish() {
  host.complete(saved(), Math.max(10, 100 - 10 * state.hints - 2 * state.corrections), deeds());
  beginAfterGame();
  main.classList.add("celebrating");
  setTimeout(() => host.showFinish(`Day and night are in balance. ${AFTER_GAME}`), CELEBRATION_MS);
}

function beginAfterGame() {
  isSolved = true;
  furthestOrbit = rules.longestOrbit(state.sky);
  host.showKeyboard([]);
  say(`Balanced! ${AFTER_GAME}`);
  draw();
}

/** A cell on the orbit cuts it back to there, and one that cannot come next starts another. */
function trace(cell, { isDragging = false } = {}) {
  const step = orbit.indexOf(cell);
  const canFollow = step < 0 && rules.canOrbit(state.sky, orbit.at(-1), cell);
  if (isDragging && !canFollow && cell !== orbit.at(-2)) return;
  orbit = canFollow ? [...orbit, cell] : [...orbit.slice(0, Math.max(step, 0)), cell];
  cursor = cell;
  if (orbit.length > Math.max(bestOrbit, 1)) {
    host.checkpoint("orbit", [{ id: "orbit", value: orbit.length }]);
  }
  bestOrbit = Math.max(bestOrbit, orbit.length);
  const verdict = orbit.length === furthestOrbit ? "None is longer!" : `The longest is ${furthestOrbit}.`;
  say(`An orbit of ${orbit.length}. ${verdict}`);
  draw();
}

function move([down, across]) {
  const within = (n) => Math.min(SIZE - 1, Math.max(0, n));
  cursor = within(rules.rowOf(cursor) + down) * SIZE + within(rules.columnOf(cursor) + across);
  board.focus(cursor);
  draw();
}

const erase = () => place(EMPTY);
const KEYS = {
  " ": cycle,
  enter: cycle,
  s: () => place(SUN),
  m: () => place(MOON),
  x: erase,
  backspace: erase,
  delete: erase,
  u: undo,
  h: hint,
};

/** Whether the key meant anything. Real keys, the host's keyboard and taps all come here. */
function press(key) {
  const action = KEYS[key.toLowerCase()];
  if (key in ARROWS) move(ARROWS[key]);
  else if (isSolved && action === cycle) trace(cursor);
  else if (isRunning && !isSolved) action?.();
  return key in ARROWS || Boolean(action);
}

function listen() {
  const grid = document.querySelector("#grid");
  addEventListener("keydown", (event) => {
    const isForButton = event.target.matches("button") && [" ", "Enter"].includes(event.key);
    if (isForButton || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event.key)) event.preventDefault();
  });
  grid.addEventListener("click", ({ target }) => {
    const cell = target.closest(".cell")?.dataset.cell;
    if (cell === undefined) return;
    cursor = Number(cell);
    draw();
    press(" ");
  });
  grid.addEventListener("pointerdown", (event) => {
    if (isSolved && board.cellAt(event) >= 0) trace(board.cellAt(event));
  });
  grid.addEventListener("pointermove", (event) => {
    if (!isSolved || !event.buttons || board.cellAt(event) < 0) return;
    trace(board.cellAt(event), { isDragging: true });
  });
  for (const button of document.querySelectorAll("button")) {
    button.addEventListener("click", () => press(button.value));
  }
}

host.connect({
  components: [
    {
      id: "show-faults",
      type: "boolean",
      name: "showFaults",
      title: "Mark broken rules as I play",
      defaultValue: true,
    },
    {
      id: "first-tap",
      type: "enum",
      name: "firstTap",
      title: "The first tap places",
      values: ["sun", "moon"],
      displays: ["A sun", "A moon"],
      defaultValue: "sun",
    },
  ],

  load({ puzzle: text, saved: json, completed }) {
    try {
      puzzle = rules.parse(text);
    } catch (error) {
      say(`This puzzle cannot be played. ${error.message}`);
      throw error;
    }
    state = { sky: puzzle.givens, hints: 0, corrections: 0, ...JSON.parse(json || "{}") };
    state.sky = [...(completed ? puzzle.solution : state.sky)];
    cursor = Math.max(0, state.sky.indexOf(EMPTY));
    board.build(puzzle);
    listen();
    if (completed) return beginAfterGame();
    host.showKeyboard(["smx"], { s: "Sun", m: "Moon", x: "bsp" });
    say(RULES);
  },

  run(running) {
    isRunning = running;
    if (!running && !isSolved) host.save(saved());
    draw();
  },

  theme(theme) {
    const { style } = document.documentElement;
    style.colorScheme = theme.type;
    for (const name of COLOURS) style.setProperty(`--${name}`, theme[name]);
  },

  settings(changed) {
    Object.assign(settings, changed);
    showFaults();
  },

  key: press,
});
