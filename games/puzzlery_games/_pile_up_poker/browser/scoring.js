// What a grid is worth while the player is still arranging it. scoring.py gives the real score.

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Line} Line */

export const JOKER = "JOKER";
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SUITS = ["S", "H", "D", "C"];
export const QUALITY_DOLLARS = 125;
export const TIMES = { row: 1, column: 1, corners: 2, discards: 3 };

export const rankOf = (/** @type {string} */ card) => card.slice(0, -1);
export const suitOf = (/** @type {string} */ card) => card.slice(-1);
export const heightOf = (/** @type {string} */ card) => RANKS.indexOf(rankOf(card));
export const ranksIn = (/** @type {View} */ view) => RANKS.slice(view.lowestCard - 2);
const withoutJoker = (/** @type {string[]} */ cards) => cards.filter((card) => card !== JOKER);

/** @param {string[]} cards @param {number} size */
function plainHand(cards, size) {
  const heights = [...new Set(cards.map(heightOf))];
  const counts = heights.map((height) => cards.filter((card) => heightOf(card) === height).length);
  const [most, second] = counts.sort((one, other) => other - one);
  const isFlush = cards.length === size && new Set(cards.map(suitOf)).size === 1;
  const isStraight = heights.length === size && Math.max(...heights) - Math.min(...heights) === size - 1;
  const bestFirst = {
    "straight-flush": isStraight && isFlush,
    "four-of-a-kind": most >= 4,
    "full-house": most === 3 && second === 2,
    straight: isStraight,
    "three-of-a-kind": most === 3,
    flush: isFlush,
    "two-pair": second === 2,
    pair: most === 2,
  };
  return Object.entries(bestFirst).find(([, isMade]) => isMade)?.[0] ?? null;
}

/** @param {string[]} cards @param {View} view */
function handOf(cards, { grid, payouts }) {
  const plain = withoutJoker(cards);
  if (!plain.length) return null;
  if (plain.length === cards.length) return plainHand(plain, grid.length);
  // A suit matters only in a flush, so the joker need try only the suit of another card.
  const hands = RANKS.flatMap((rank) => plainHand([...plain, rank + suitOf(plain[0])], grid.length) ?? []);
  return hands.reduce((best, hand) => (payouts[hand] > payouts[best] ? hand : best));
}

/** The rows, the columns and the corners. @param {number} size */
export function linesOfGrid(size) {
  const steps = [...Array(size).keys()];
  const last = size * size - 1;
  /** @param {import("./types.js").Kind} kind @param {number[]} cells */
  const line = (kind, cells, index = 0) => ({ kind, cells, number: index + 1 });
  const rows = steps.map((row) => steps.map((column) => row * size + column));
  const columns = steps.map((column) => rows.map((row) => row[column]));
  return [
    ...rows.map((cells, index) => line("row", cells, index)),
    ...columns.map((cells, index) => line("column", cells, index)),
    line("corners", [0, size - 1, last - size + 1, last, ...(size % 2 ? [last / 2] : [])]),
  ];
}

/**
 * @param {(string | null)[]} grid In reading order.
 * @param {string[]} discards
 * @param {View} view
 * @returns {import("./types.js").Score}
 */
export function score(grid, discards, view) {
  /** @param {Pick<Line, "kind" | "cells" | "number">} line @param {string[]} cards */
  function priced(line, cards, counts = true) {
    const hand = handOf(cards, view);
    const payout = hand && counts ? view.payouts[hand] : 0;
    return { ...line, cards, hand, dollars: payout * TIMES[line.kind], quality: payout >= QUALITY_DOLLARS };
  }
  const cardsAt = (/** @type {number[]} */ cells) => cells.flatMap((cell) => grid[cell] ?? []);
  const lines = linesOfGrid(view.grid.length).map((line) => priced(line, cardsAt(line.cells)));
  const allPay = lines.every((line) => line.dollars);
  lines.push(priced({ kind: "discards", cells: [], number: 1 }, discards, allPay));
  const hands = lines.filter((line) => line.dollars).length;
  const subtotal = lines.reduce((sum, line) => sum + line.dollars, 0);
  const multiplier = view.grid.length === 4 ? 1 + Math.floor(hands / 2) : Math.max(1, Math.floor(hands / 2));
  return { lines, hands, subtotal, multiplier, points: subtotal * multiplier };
}

/**
 * The straight or flush that an unfinished line of two or more cards could still become.
 * @param {string[]} cards
 * @param {string[]} live The cards that are neither on the grid nor discarded.
 * @param {View} view
 */
export function prospectOf(cards, live, view) {
  const size = view.grid.length;
  const plain = withoutJoker(cards);
  if (plain.length < 2 || cards.length === size) return null;
  const jokers = Number([...cards, ...live].includes(JOKER));
  /** @param {string[]} pool */
  const hasStraight = (pool) =>
    RANKS.slice(size - 1).some((_, low) => {
      const fits = (/** @type {string} */ card) => heightOf(card) >= low && heightOf(card) < low + size;
      return plain.every(fits) && new Set([...plain, ...pool.filter(fits)].map(rankOf)).size + jokers >= size;
    });
  const isMixed = new Set(plain.map(rankOf)).size === plain.length;
  const isSuited = new Set(plain.map(suitOf)).size === 1;
  const suited = withoutJoker(live).filter((card) => suitOf(card) === suitOf(plain[0]));
  if (isSuited && hasStraight(suited)) return "straight-flush";
  if (isMixed && hasStraight(withoutJoker(live))) return "straight";
  return isSuited && plain.length + suited.length + jokers >= size ? "flush" : null;
}
