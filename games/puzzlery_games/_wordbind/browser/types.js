// The types that Wordbind's modules share. Nothing here runs.

/**
 * @typedef {{word: string, points: number, extra: boolean}} Found
 * @typedef {{start: string, length: number}} Hint
 *
 * @typedef {object} View
 * @property {string[]} rows
 * @property {number} shortestWord
 * @property {boolean} doubles
 * @property {{length: number, count: number}[]} groups
 * @property {Found[]} found
 * @property {number} points
 * @property {number} wordPoints
 * @property {number} rank
 * @property {number[]} rankPoints
 * @property {number} listBonus
 * @property {Hint[]} hinted
 * @property {number} hints
 * @property {boolean} [noHints]
 * @property {string[]} [missed]
 *
 * @typedef {Found & {newRank?: number, hint: Hint}} Result
 * @typedef {{word: string, path: number[]}} Draft The path has a tile for each letter, until one does not fit.
 * @typedef {import("../shared/host-types.js").Host<View, Result, Draft>} Host
 */

export {};
