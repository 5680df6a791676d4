// The types that the game's modules share. wire.py describes the view.

/**
 * @typedef {{move: string, notation: string, piece: string, captured: string | null}} PlayedMove
 *
 * @typedef {object} View
 * @property {string[]} rows
 * @property {string[]} legal
 * @property {boolean} check
 * @property {PlayedMove[]} history
 * @property {number} moves
 * @property {number[]} material
 * @property {boolean} canUndo
 * @property {string | null} hint
 * @property {number} hintsLeft
 * @property {number} hintsTaken
 * @property {string | null} ending
 * @property {boolean} over
 * @property {{undo: boolean, hints: boolean}} rules
 *
 * @typedef {import("../shared/host-types.js").Host<View, {notation?: string}, never>} Host
 */

export {};
