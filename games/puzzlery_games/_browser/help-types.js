// The types of a game's help.js. Nothing here runs.

/**
 * @typedef {"plain" | "empty" | "chosen" | "new" | "correct" | "present" | "absent"} Kind
 *
 * @typedef {object} Draw
 * @property {(width: number, height: number, label: string, ...pieces: Node[]) => Element} picture
 * @property {(x: number, y: number, text?: string, kind?: Kind, size?: number) => Node} tile
 * @property {(x: number, y: number, text: string, anchor?: "start" | "middle" | "end") => Node} note
 * @property {(x: number, y: number, width: number) => Node} band
 * @property {(...cells: number[][]) => Node} path
 * @property {(x: number, y: number, ...pieces: Node[]) => Node} slide
 * @property {(step: number, ...pieces: Node[]) => Node} appear
 */

/**
 * @template Settings
 * @typedef {{t: (key: string, values?: object) => string, settings: Settings, isMatch: boolean, draw: Draw}} Help
 */

export {};
