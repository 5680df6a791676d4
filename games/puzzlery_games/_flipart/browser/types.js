// The types that Flipart's modules share. Nothing here runs.

/**
 * @typedef {number[]} Cell A row and a column.
 * @typedef {{pivot: Cell, cells: Cell[], turns: number, colour: number}} PieceView
 * @typedef {object} View
 * @property {number} rows
 * @property {number} columns
 * @property {PieceView[]} pieces
 * @property {number} turns
 * @property {number} par
 * @property {boolean} invisible
 * @property {boolean} solved
 *
 * @typedef {{turns: number[], after: number}} Batch
 *
 * @typedef {object} Host
 * @property {View} view
 * @property {boolean} complete
 * @property {boolean} reducedMotion
 * @property {(move: Batch) => Promise<unknown>} move
 * @property {(key: string, values?: object) => string} t
 * @property {(tag: string, attributes?: object, ...children: (Node | string | Node[])[]) => HTMLElement} el
 * @property {(text: string) => void} announce
 * @property {(text: string) => void} toast
 * @property {{get(): Batch | null, set(value: Batch | null): void}} memory
 */

export {};
