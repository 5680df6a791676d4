// The frame's side of its conversation with /embed.js, in the article around it.

/**
 * @typedef {object} Answer
 * @property {{token?: string, signedOutID?: number, hasMoved?: boolean}} session
 * @property {{shown?: string} | null} failure
 * @property {number} height What the publisher asked for, or NaN.
 * @property {number} screenHeight
 * @property {boolean} hasLogin Whether the publisher named a page on which to sign in.
 */

/** @type {Map<number, (answer: Answer) => void>} */
const waiting = new Map();
let lastId = 0;

/**
 * It names no origin, since the browser lets only the listed ones frame this page.
 * @param {string} type
 * @param {object} fields
 */
export const tell = (type, fields) => parent.postMessage({ type, ...fields }, "*");

/**
 * @param {"hello" | "join" | "forget"} type
 * @param {object} fields
 * @returns {Promise<Answer>}
 */
export function ask(type, fields = {}) {
  const id = ++lastId;
  tell(type, { id, ...fields });
  return new Promise((answered) => waiting.set(id, answered));
}

/** @param {(token: string | undefined) => void} listener Hears each change of the page's token. */
export function onToken(listener) {
  addEventListener("message", ({ source, data }) => source === parent && data?.type === "changed" && listener(data.token));
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.type !== "answer") return;
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
});
