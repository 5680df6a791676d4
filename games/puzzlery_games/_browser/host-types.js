// The type of the host that a game's `mount` is given. Nothing here runs.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template View, Result, Memory
 * @typedef {object} Host
 * @property {View} view
 * @property {boolean} complete
 * @property {boolean} reducedMotion
 * @property {string} language
 * @property {(move: object) => Promise<{result: Result, view: View}>} move
 * @property {() => Promise<boolean>} confirmHint
 * @property {(key: string, values?: object) => string} t
 * @property {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: object, ...children: (Child | Child[])[]) => HTMLElementTagNameMap[Tag]} el
 * @property {(text: string) => void} announce
 * @property {(text: string) => void} toast
 * @property {{get(): Memory | null, set(value: Memory): void}} memory
 */

export {};
