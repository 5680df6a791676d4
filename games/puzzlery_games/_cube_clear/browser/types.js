// The types of Cube Clear's modules. Nothing here runs.

/**
 * @typedef {object} View
 * @property {string[]} rows
 * @property {number} shortestWord
 * @property {{word: string, cubes: number}[]} words
 * @property {number} left
 * @property {{left: number, words: number, score: number}} best
 * @property {number | null} par
 * @property {boolean} stuck
 * @property {boolean} done
 *
 * @typedef {{word?: string, cleared?: number[][], undone?: string[]}} Result
 * @typedef {{word: string, rows: string[], path: number[][], cleared: number[][]}} Step
 * @typedef {import("../shared/host-types.js").Host<View, Result, {played: number, path: number[][]}> & {review(): Promise<{steps: Step[]}>}} Host
 * @typedef {import("../spelltower/controls.js").Picked} Picked
 */

export {};
