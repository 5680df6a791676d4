// The word being made, and the tiles that it uses. Tiles are numbered through both rows.

/** @typedef {import("./types.js").Draft} Draft @typedef {import("./types.js").View} View */

/** @type {Draft} */
export const EMPTY = { word: "", path: [] };
// No word is this long, and a longer draft would not fit its line.
const LONGEST = 18;

/** The first tile that may follow a path. @param {View} view @param {number[]} path */
export function firstOpen({ doubles }, path) {
  const last = path.at(-1) ?? 0;
  const isSpent = path.length > 0 && (!doubles || path.at(-2) === last);
  return isSpent ? last + 1 : last;
}

/** Taking the earliest tile for each letter leaves the most for the rest. @param {View} view @param {string} word */
function earliestPath(view, word) {
  /** @type {number[]} */
  const path = [];
  for (const letter of word) {
    const tile = view.rows.join("").indexOf(letter, firstOpen(view, path));
    if (tile < 0) break;
    path.push(tile);
  }
  return path;
}

/** @param {Draft} draft */
export const fits = ({ word, path }) => path.length === word.length;

/**
 * It keeps the tiles that the player chose, unless only earlier ones leave room for this letter.
 * @param {View} view @param {Draft} draft @param {string} letter @param {number} [tile] The one that was tapped.
 * @returns {Draft}
 */
export function withLetter(view, draft, letter, tile) {
  if (draft.word.length >= LONGEST) return draft;
  const word = draft.word + letter;
  const open = firstOpen(view, draft.path);
  const next = tile ?? view.rows.join("").indexOf(letter, open);
  return { word, path: fits(draft) && next >= open ? [...draft.path, next] : earliestPath(view, word) };
}

/** @param {Draft} draft @returns {Draft} */
export function withoutLast(draft) {
  const word = draft.word.slice(0, -1);
  return { word, path: draft.path.slice(0, word.length) };
}

/** The code that the server would refuse it with, as far as the page can tell. @param {View} view @param {Draft} draft */
export function findFault(view, draft) {
  if (!fits(draft)) return "out-of-order";
  if (draft.word.length < view.shortestWord) return "too-short";
  if (view.rows.includes(draft.word)) return "given";
  return view.found.some(({ word }) => word === draft.word) ? "repeat" : null;
}
