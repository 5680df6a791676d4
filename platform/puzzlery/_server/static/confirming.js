// Shows the site's preview of an action, and repeats the request once the person agrees to it.
// The server's half is _base/confirmation.py.

import { call } from "./api.js";
import { el } from "./dom.js";

/**
 * @typedef {object} Preview
 * @property {string} question
 * @property {string} action
 * @property {string[]} effects
 * @property {string[]} warnings
 * @property {string} aside
 * @property {string} digest
 */

/** @typedef {{cancel: string, changed: string}} Labels */

/** @type {Labels} */
const ENGLISH = { cancel: "Not now", changed: "Something changed while you were deciding, so nothing was done. Please read this again." };

/** The person said no. It is thrown so that the rest of the caller's work is skipped. */
export class Declined extends Error {}

/**
 * Lets a long path or id wrap after a slash or a colon, so that it is not cut inside a word.
 * @param {string} text
 */
function wrappable(text) {
  return text.split(/(?<=[/:])(?=\S)/).flatMap((part, index) => (index ? [el("wbr", {}), part] : [part]));
}

/**
 * The focus starts on the way out, so that a second Enter agrees to nothing.
 * @param {Omit<Preview, "digest">} preview
 * @param {Labels} labels
 * @param {boolean} hasChanged
 * @returns {Promise<boolean>}
 */
function ask({ question, action, effects, warnings, aside }, labels, hasChanged) {
  const dialog = /** @type {HTMLDialogElement} */ (
    el(
      "dialog",
      { class: "card confirming", "aria-labelledby": "confirming-question" },
      el(
        "form",
        { method: "dialog", class: "stack" },
        hasChanged && el("p", { class: "caution", role: "alert" }, labels.changed),
        el("h2", { id: "confirming-question" }, wrappable(question)),
        el(
          "div",
          { class: "stack consequences", tabindex: 0, role: "group", "aria-labelledby": "confirming-question" },
          warnings.map((warning) => el("p", { class: "caution" }, wrappable(warning))),
          el("ul", {}, effects.map((effect) => el("li", {}, wrappable(effect)))),
          aside !== "" && el("p", { class: "aside" }, aside),
        ),
        el(
          "div",
          { class: "actions" },
          el("button", { class: "button", autofocus: true }, labels.cancel),
          el("button", { class: "button primary", value: "yes" }, action),
        ),
      ),
    )
  );
  (document.querySelector(".studio") ?? document.body).append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Asks a question that needs no preview from the site. The browser's own `confirm` would not do,
 * because Enter answers yes to it.
 * @param {string} question
 * @param {string} action The label of the button that agrees.
 * @param {string} effect
 * @param {string} cancel The label of the button that declines.
 */
export function agrees(question, action, effect, cancel = ENGLISH.cancel) {
  return ask({ question, action, effects: [effect], warnings: [], aside: "" }, { ...ENGLISH, cancel }, false);
}

let isUnderWay = false;

/**
 * Resolves to the reply once the site has done it, which it may do without asking.
 * @template T
 * @param {(query: string) => Promise<T>} send Makes the request, with this query string.
 * @param {Labels} labels
 * @returns {Promise<T>}
 */
export async function withConfirmation(send, labels = ENGLISH) {
  // A second question on top of the first could be answered in its place.
  if (isUnderWay) throw new Declined();
  isUnderWay = true;
  try {
    for (let digest = ""; ; ) {
      try {
        return await send(`?confirmed=${digest}`);
      } catch (error) {
        const { preview } = /** @type {{preview?: Preview}} */ (error);
        if (!preview) throw error;
        if (!(await ask(preview, labels, digest !== ""))) throw new Declined();
        digest = preview.digest;
      }
    }
  } finally {
    isUnderWay = false;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 */
export function confirmedCall(method, url, body) {
  return withConfirmation((query) => call(method, url + query, body, undefined));
}
