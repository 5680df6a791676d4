// The types that the crossword's modules share. docs/developers/crossword.md describes the view.

/**
 * @typedef {{text: string, styles?: string[], color?: string, darkColor?: string}} Span
 * @typedef {"pencil" | "right" | "wrong" | "revealed" | "given"} Mark
 * @typedef {"across" | "down"} Direction
 *
 * @typedef {object} CellView
 * @property {boolean} [block]
 * @property {string} [label]
 * @property {string} [corner]
 * @property {string} [letter]
 * @property {Mark} [mark]
 * @property {boolean} [circle]
 * @property {boolean} [shaded]
 * @property {string} [color]
 * @property {string} [darkColor]
 * @property {boolean} [barTop]
 * @property {boolean} [barLeft]
 * @property {string} [answer]
 *
 * @typedef {object} ClueView
 * @property {string} id
 * @property {number} number
 * @property {string} text
 * @property {[number, number][]} cells
 * @property {Span[]} [spans]
 * @property {string} [label]
 * @property {string} [enumeration]
 * @property {number[]} [splits]
 * @property {string[]} [refs]
 * @property {boolean} [hidden]
 * @property {boolean} [hasHint]
 * @property {boolean} [hinted]
 * @property {Span[]} [hint]
 * @property {boolean} [plonk]
 *
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {(CellView | null)[][]} grid
 * @property {Record<Direction, ClueView[]>} clues
 * @property {"en" | "ru"} keyboard
 * @property {boolean} rebus
 * @property {{taken: number, most: number, wait: number, fullAt: number} | null} hints
 * @property {boolean} canCheck
 * @property {boolean} canReveal
 * @property {boolean} assisted
 * @property {boolean} full
 * @property {boolean} solved
 * @property {Span[]} [intro]
 * @property {string} [copyright]
 */

/**
 * A cell is named by one number, `row * width + column`.
 * @typedef {ClueView & {direction: Direction, path: number[]}} Entry A clue, with its cells as numbers.
 * @typedef {{id: string, at: number}} Cursor A clue's id and an index into its path, which may cross itself.
 * @typedef {{letter: string, mark?: Mark}} Content What a cell shows.
 * @typedef {{cell: number, text: string, pencil: boolean, was: string}} Stroke `was` is the letter that it replaced.
 */

/**
 * @template T
 * @typedef {{get(): T | null, set(value: T): void}} Store
 */

/**
 * @typedef {Node | string | null | false | undefined} Child
 * @typedef {object} Host
 * @property {View} view
 * @property {boolean} complete
 * @property {boolean} reducedMotion
 * @property {{name: string, author: string | null, generated: boolean}} puzzle
 * @property {(move: object, options?: {keep: boolean}) => Promise<{result: {wrong?: number[][]}}>} move
 * @property {() => Promise<boolean>} confirmHint
 * @property {{name: string, color: string, cursor: unknown}[] | null} teammates
 * @property {(cursor: object) => void} showCursor
 * @property {() => number} seconds
 * @property {(key: string, values?: object) => string} t
 * @property {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: object, ...children: (Child | Child[])[]) => HTMLElementTagNameMap[Tag]} el
 * @property {(text: string) => void} announce
 * @property {(text: string) => void} toast
 * @property {Store<{cursor?: Cursor, unsent?: Stroke[], batches?: number}>} memory
 * @property {Store<Partial<import("./preferences.js").Preferences>>} preferences
 */

export {};
