import { pause } from "../shared/effects.js";
import { EMPTY, put, toCell } from "./paths.js";
import { nameOf, sideOf } from "./sides.js";

const THINKING_MS = 700;
const LETTER_MS = 450;
const STEP_MS = 170;

/** A turn as the board marks it. */
export function markOf(host, turn) {
  if (!turn?.word) return { side: "own", cell: null, path: [] };
  const cell = (pair) => toCell(pair, host.view.rows.length);
  return { side: sideOf(host, turn.seat), cell: cell(turn.cell), path: turn.path.map(cell) };
}

/** The game as it stood before turn `index`. */
function rewind(host, view, index) {
  const scores = [...view.scores];
  let letters = view.rows.join("");
  for (const turn of view.turns.slice(index).filter(({ word }) => word)) {
    scores[turn.seat] -= turn.points;
    letters = put(letters, markOf(host, turn).cell, EMPTY);
  }
  return { letters, scores, turns: view.turns.slice(0, index), turn: view.turns[index].seat };
}

/** Acts out the rival's turns from `first` on, a letter at a time. */
export async function replay(host, view, first, { board, drawScene }) {
  for (let index = first; index < view.turns.length; index++) {
    const turn = view.turns[index];
    if (sideOf(host, turn.seat) === "own") continue;
    const before = rewind(host, view, index);
    drawScene(before, "thinking", view.turns[index - 1]);
    if (!host.match) await pause(host, THINKING_MS);
    if (!turn.word) continue;
    const mark = markOf(host, turn);
    const letters = put(before.letters, mark.cell, turn.word[mark.path.indexOf(mark.cell)]);
    board.pop(mark.cell);
    for (let length = 0; length <= turn.path.length; length++) {
      const part = { ...turn, path: turn.path.slice(0, length), partial: true };
      drawScene({ ...before, letters }, "replay", part);
      await pause(host, length ? STEP_MS : LETTER_MS);
    }
  }
}

export function describeTurn(host, { seat, word, points, cell, path }) {
  const [name, side] = [nameOf(host, seat), sideOf(host, seat)];
  if (!word) return host.t(`said.pass.${side}`, { name });
  const [row, column] = cell;
  const capitals = word.toUpperCase();
  const letter = capitals[path.findIndex((each) => each[0] === row && each[1] === column)];
  const place = host.t("cell.place", { row: row + 1, column: column + 1 });
  return host.t(`said.word.${side}`, { name, word: capitals, count: points, letter, place });
}
