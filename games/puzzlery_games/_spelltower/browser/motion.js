// What a word does to the tower, in motion. The cells already hold the outcome.

const POP_MS = 240;
const RIPPLE_MS = 18;
const ONE_ROW_MS = 150;
const BOUNCE_MS = 190;
const SCORE_MS = 1000;
const SPEEDING = "cubic-bezier(0.33, 0, 0.67, 0.33)";
const SLOWING = "cubic-bezier(0.33, 0.67, 0.67, 1)";

function pop(face, cell, delay) {
  face.classList.add("popping");
  cell.append(face);
  const frames = [
    { scale: 1 },
    { scale: 1.25, opacity: 1, offset: 0.35 },
    { scale: 0, opacity: 0, rotate: `${Math.random() - 0.5}rad` },
  ];
  return face.animate(frames, { duration: POP_MS, delay }).finished.then(() => face.remove());
}

function fall(face, rows) {
  // As under gravity, the time grows with the square root of the height.
  const falling = ONE_ROW_MS * Math.sqrt(rows);
  const duration = falling + BOUNCE_MS;
  const frames = [
    { top: `${-100 * rows}%`, easing: SPEEDING },
    { top: "0%", scale: "1", offset: falling / duration },
    { top: "6%", scale: "1.08 0.86", offset: (falling + 40) / duration, easing: SLOWING },
    { top: `${-7 * Math.sqrt(rows)}%`, scale: "1", easing: SPEEDING },
    { top: "0%" },
  ];
  return face.animate(frames, { duration, delay: POP_MS, fill: "backwards" }).finished;
}

function floatScore(host, board, { row, column }, label) {
  const score = host.el("p", { class: "floating", "aria-hidden": "true" }, label);
  score.style.setProperty("--row", row);
  score.style.setProperty("--column", column);
  const frames = [
    { scale: 0.3 },
    { scale: 1.1, offset: 0.15 },
    { scale: 1, opacity: 1, offset: 0.75 },
    { opacity: 0, translate: "-50% -100%" },
  ];
  board.append(score);
  return score.animate(frames, SCORE_MS).finished.then(() => score.remove());
}

/**
 * `before` holds the tiles as they stood, in reading order, each with its `face`.
 * A game may give its own `label` to float, and its own way for a tile to `vanish`.
 */
export function collapse(host, board, cells, before, result) {
  const { cleared, points, origin, label = `+${points}`, vanish = pop } = result;
  const gone = new Set(cleared.map(String));
  const floors = cells[0].map(() => cells.length - 1);
  const motions = before.toReversed().map(({ row, column, face }) => {
    if (gone.has(`${row},${column}`)) {
      const distance = Math.hypot(row - origin.row, column - origin.column);
      return vanish(face, cells[row][column], distance * RIPPLE_MS);
    }
    const landing = floors[column]--;
    return landing > row && fall(cells[landing][column].firstChild, landing - row);
  });
  return Promise.allSettled([...motions, floatScore(host, board, origin, label)]);
}
