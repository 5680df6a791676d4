// The form's boxes for text that may be given by language.

import { el } from "../dom.js";

/** @typedef {string | Record<string, string> | undefined} Shown */

/** @type {Record<string, string>} Each language's name for itself, by its code. */
const LANGUAGES = JSON.parse(document.getElementById("languages")?.textContent ?? "{}");

/**
 * @param {Shown} text
 * @returns {Record<string, string>}
 */
const versionsOf = (text) => (text instanceof Object ? { ...text } : text === undefined ? {} : { en: text });

/**
 * The English, or else the first language that is given.
 * @param {Shown} text
 */
export function plainText(text) {
  const versions = versionsOf(text);
  return versions.en || Object.values(versions).find(Boolean);
}

/**
 * A box for English, and one for each other language. A language that the text lacks is a button
 * until it is wanted. Languages that the site does not have get no box, and are kept.
 * @param {string} id
 * @param {string} label
 * @param {Shown} text
 * @param {(version: string | undefined) => HTMLInputElement | HTMLTextAreaElement} makeBox
 * @param {(text: Shown) => void} changed
 */
export function languageBoxes(id, label, text, makeBox, changed) {
  const versions = versionsOf(text);

  /** @param {string} code */
  const boxFor = (code) => {
    const box = makeBox(versions[code]);
    box.addEventListener("input", () => {
      if (box.value.trim()) versions[code] = box.value;
      else delete versions[code];
      changed(Object.keys(versions).some((each) => each !== "en") ? { ...versions } : versions.en);
    });
    return box;
  };

  /** @param {string} code */
  const rowFor = (code) => {
    const box = Object.assign(boxFor(code), { id: `${id}.${code}`, lang: code, placeholder: "" });
    box.setAttribute("aria-description", label);
    return el("label", { class: "translation" }, el("span", { lang: code }, LANGUAGES[code]), box);
  };

  /** @param {string} code */
  const buttonFor = (code) => {
    const button = el("button", { type: "button", class: "add-translation", "aria-description": label }, `+ ${LANGUAGES[code]}`);
    button.addEventListener("click", () => {
      button.replaceWith(rowFor(code));
      document.getElementById(`${id}.${code}`)?.focus();
    });
    return button;
  };

  const others = Object.keys(LANGUAGES).filter((code) => code !== "en");
  return { english: boxFor("en"), others: others.map((code) => (code in versions ? rowFor(code) : buttonFor(code))) };
}
