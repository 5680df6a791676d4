// The rules, with no page in sight. A sky is 36 cells, row by row, each SUN, MOON or EMPTY.

export const SIZE = 6;
export const [SUN, MOON, EMPTY] = "SM.";
export const NAMES = { [SUN]: "sun", [MOON]: "moon", [EMPTY]: "empty" };

export const rowOf = (cell) => Math.floor(cell / SIZE);
export const columnOf = (cell) => cell % SIZE;
export const opposite = (mark) => (mark === SUN ? MOON : SUN);

const range = (length) => [...Array(length).keys()];
const CELLS = range(SIZE * SIZE);
const LINES = range(SIZE).flatMap((n) => [
  { name: `row ${n + 1}`, cells: CELLS.filter((cell) => rowOf(cell) === n) },
  { name: `column ${n + 1}`, cells: CELLS.filter((cell) => columnOf(cell) === n) },
]);

/** A puzzle is a picture: cells at its even rows and columns, with = or x between some. */
export function parse(text) {
  const rows = text.split("\n");
  const at = (cell, down, across) => rows[2 * rowOf(cell) + down]?.[2 * columnOf(cell) + across];
  const givens = CELLS.map((cell) => at(cell, 0, 0));
  if (!givens.every((mark) => mark in NAMES)) throw Error("It needs six rows of six cells.");
  const signs = CELLS.flatMap((cell) => [
    { from: cell, to: cell + 1, sign: at(cell, 0, 1) },
    { from: cell, to: cell + SIZE, sign: at(cell, 1, 0) },
  ]).filter(({ sign }) => sign === "=" || sign === "x");
  const solution = [...givens];
  while (solution.includes(EMPTY)) {
    const step = nextStep(solution, signs);
    if (!step) throw Error("It cannot be solved without guessing.");
    solution[step.cell] = step.mark;
  }
  if (faults(solution, signs).length) throw Error("Its clues contradict each other.");
  return { givens, signs, solution };
}

function faultsIn({ name, cells }, sky, signs) {
  const found = [];
  for (const { from, to, sign } of signs) {
    const isFilled = [from, to].every((cell) => cells.includes(cell) && sky[cell] !== EMPTY);
    if (isFilled && (sky[from] === sky[to]) !== (sign === "=")) {
      found.push({ cells: [from, to], text: `a broken ${sign === "=" ? "=" : "×"} in ${name}` });
    }
  }
  for (const mark of [SUN, MOON]) {
    for (const start of range(SIZE - 2)) {
      const three = cells.slice(start, start + 3);
      if (three.every((cell) => sky[cell] === mark)) {
        found.push({ cells: three, text: `three ${NAMES[mark]}s together in ${name}` });
      }
    }
    const alike = cells.filter((cell) => sky[cell] === mark);
    if (alike.length > SIZE / 2) {
      found.push({ cells: alike, text: `too many ${NAMES[mark]}s in ${name}` });
    }
  }
  return found;
}

export const faults = (sky, signs) => LINES.flatMap((line) => faultsIn(line, sky, signs));

export function balancedLines(sky, signs) {
  const isFull = (line) => line.cells.every((cell) => sky[cell] !== EMPTY);
  return LINES.filter((line) => isFull(line) && !faultsIn(line, sky, signs).length).length;
}

function canFinish(line, sky, signs) {
  if (faultsIn(line, sky, signs).length) return false;
  const gap = line.cells.find((cell) => sky[cell] === EMPTY);
  return gap === undefined || [SUN, MOON].some((mark) => canFinish(line, sky.with(gap, mark), signs));
}

/** A cell that one row or column decides, and why. Plain reasons come before looking ahead. */
export function nextStep(sky, signs) {
  const plain = (line, tried) => faultsIn(line, tried, signs)[0]?.text;
  const ahead = (line, tried) => !canFinish(line, tried, signs) && `no way to finish ${line.name}`;
  for (const objection of [plain, ahead]) {
    for (const line of LINES) {
      for (const cell of line.cells.filter((each) => sky[each] === EMPTY)) {
        for (const mark of [SUN, MOON]) {
          const otherwise = objection(line, sky.with(cell, opposite(mark)));
          if (otherwise) return { cell, mark, otherwise };
        }
      }
    }
  }
  return null;
}

/** An orbit steps to a neighbour of the other kind: day, night, day. */
export function canOrbit(sky, from, to) {
  const distance = Math.abs(rowOf(from) - rowOf(to)) + Math.abs(columnOf(from) - columnOf(to));
  return distance === 1 && sky[from] !== sky[to];
}

export function longestOrbit(sky) {
  const exits = CELLS.map((from) => CELLS.filter((to) => canOrbit(sky, from, to)));
  const visited = new Set();
  function longestFrom(cell) {
    if (visited.has(cell)) return 0;
    visited.add(cell);
    const onward = Math.max(0, ...exits[cell].map(longestFrom));
    visited.delete(cell);
    return 1 + onward;
  }
  return Math.max(...CELLS.map(longestFrom));
}
