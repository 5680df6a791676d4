// The rules again, for the preview. The server has the last word, and alone knows the word list.

const BLAST_LENGTH = 5;
const RARE = /[JQXZ]/i;
// A tower of one repeated letter has more paths than a page could list.
const SEARCH_STEPS = 20_000;
const MOST_PATHS = 99;

export const touches = (a, b) =>
  Math.max(Math.abs(a.row - b.row), Math.abs(a.column - b.column)) === 1;
const borders = (a, b) => Math.abs(a.row - b.row) + Math.abs(a.column - b.column) === 1;

export const spell = (path) => path.map((tile) => tile.letter).join("");
export const places = (tiles) => tiles.map(({ row, column }) => [row, column]);

/** Every tile of a view, in reading order. A blank's letter is "". */
export function readTiles({ rows, values, minimums }) {
  const least = new Map(minimums.map(([row, column, length]) => [`${row},${column}`, length]));
  return rows.flatMap((text, row) =>
    [...text].flatMap((mark, column) => {
      if (mark === ".") return [];
      const letter = mark === "_" ? "" : mark.toUpperCase();
      return {
        row,
        column,
        letter,
        value: values[letter] ?? 0,
        star: mark !== mark.toUpperCase(),
        rare: RARE.test(mark),
        minimum: least.get(`${row},${column}`) ?? 0,
      };
    }),
  );
}

export function forecast(tiles, path) {
  const blasts = path.length >= BLAST_LENGTH;
  const takes = (step, tile) =>
    step === tile ||
    (step.rare && step.row === tile.row) ||
    ((blasts || !tile.letter) && borders(step, tile));
  const cleared = tiles.filter((tile) => path.some((step) => takes(step, tile)));
  const sum = cleared.reduce((total, tile) => total + tile.value, 0);
  const multiplier = 1 + path.filter((tile) => tile.star).length;
  return { cleared, sum, multiplier, points: sum * path.length * multiplier };
}

export const lengthNeeded = (path) => Math.max(0, ...path.map((tile) => tile.minimum));

/** The refusal that the server would give, if the page can tell. */
export function findFault(view, word, path) {
  if (word && !path.length) return "bad-path";
  if (word.length < view.shortestWord) return "too-short";
  if (word.length < lengthNeeded(path)) return "minimum";
  return view.words.some((played) => played.word.toUpperCase() === word) ? "repeat" : null;
}

/** The paths that spell `word` and begin with `start`: playable first, then by score. */
export function findPaths(tiles, word, start = []) {
  const found = [];
  let steps = 0;
  function extend(path) {
    if (found.length === MOST_PATHS || steps++ > SEARCH_STEPS) return;
    if (path.length === word.length) return found.push(path);
    for (const tile of tiles) {
      if (tile.letter !== word[path.length] || path.includes(tile)) continue;
      if (!path.length || touches(path.at(-1), tile)) extend([...path, tile]);
    }
  }
  if (word) extend(start);
  const worth = (path) => (lengthNeeded(path) > path.length ? 0 : forecast(tiles, path).points);
  return found
    .map((path) => ({ path, points: worth(path) }))
    .sort((a, b) => b.points - a.points)
    .map(({ path }) => path);
}
