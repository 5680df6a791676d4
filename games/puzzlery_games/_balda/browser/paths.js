// A board is its rows joined into one string, and a cell is an index into it.

export const EMPTY = ".";

const sizeOf = (letters) => Math.sqrt(letters.length);

export const toCell = ([row, column], size) => row * size + column;
export const toPair = (cell, size) => [Math.floor(cell / size), cell % size];
export const put = (letters, cell, letter) => letters.slice(0, cell) + letter + letters.slice(cell + 1);
export const spell = (letters, path) => path.map((cell) => letters[cell]).join("");

function neighbours(letters, cell) {
  const size = sizeOf(letters);
  const column = cell % size;
  const beside = [cell - size, column > 0 ? cell - 1 : -1, column < size - 1 ? cell + 1 : -1, cell + size];
  return beside.filter((each) => each >= 0 && each < letters.length);
}

export function isOpen(letters, cell) {
  return letters[cell] === EMPTY && neighbours(letters, cell).some((each) => letters[each] !== EMPTY);
}

/** A path that spells `word`, through the cell `wanted` if any does; otherwise null. */
export function findPath(letters, word, wanted) {
  let other = null;
  function grow(path, choices) {
    if (path.length === word.length) {
      other ??= path;
      return path.includes(wanted) ? path : null;
    }
    for (const cell of choices) {
      if (letters[cell] !== word[path.length] || path.includes(cell)) continue;
      const found = grow([...path, cell], neighbours(letters, cell));
      if (found) return found;
    }
    return null;
  }
  return grow([], [...letters].keys()) ?? other;
}

/** The path after a tap: longer beside its end, shorter on itself, and begun again elsewhere. */
export function tapped(letters, path, cell) {
  if (cell === path.at(-1)) return path.slice(0, -1);
  if (path.includes(cell)) return path.slice(0, path.indexOf(cell) + 1);
  return neighbours(letters, cell).includes(path.at(-1)) ? [...path, cell] : [cell];
}

/** The path after a drag reaches `cell`. A quick drag skips cells, so straight runs are filled in. */
export function dragged(letters, path, cell) {
  if (path.includes(cell)) return path.slice(0, path.indexOf(cell) + 1);
  const size = sizeOf(letters);
  const [[row, column], [toRow, toColumn]] = [toPair(path.at(-1), size), toPair(cell, size)];
  if (row !== toRow && column !== toColumn) return path;
  const next = toCell([row + Math.sign(toRow - row), column + Math.sign(toColumn - column)], size);
  if (letters[next] === EMPTY || path.includes(next)) return path;
  return dragged(letters, [...path, next], cell);
}
