// The types that the game's modules share. wire.py describes the view. Nothing here runs.

/**
 * @typedef {"row" | "column" | "corners" | "discards"} Kind
 *
 * @typedef {object} View
 * @property {(string | null)[][]} grid
 * @property {string[]} held
 * @property {number} toPlace
 * @property {string[]} discards
 * @property {number} roundsPlayed
 * @property {number} rounds
 * @property {Record<string, number>} payouts
 * @property {number} lowestCard
 * @property {boolean} joker
 *
 * @typedef {object} Line
 * @property {Kind} kind
 * @property {number} number Its place among the rows or the columns, from 1.
 * @property {number[]} cells In reading order, from 0. The discards have none.
 * @property {string[]} cards
 * @property {string | null} hand
 * @property {number} dollars
 * @property {boolean} quality
 *
 * @typedef {{lines: Line[], hands: number, subtotal: number, multiplier: number, points: number}} Score
 * @typedef {{roundsPlayed: number, places: [string, number][]}} Memory
 * @typedef {import("../shared/host-types.js").Host<View, unknown, Memory>} Host
 */

export {};
