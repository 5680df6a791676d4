// Puts a look on the page's samples. The server has already confined its CSS to them.

/**
 * @typedef {object} LookPreview
 * @property {string} css
 * @property {string} name
 * @property {string | null} emoji
 * @property {string} game
 * @property {string | null} variant
 * @property {boolean} isInUse
 */

// The content security policy forbids a <style> element, and allows a constructed sheet.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

/** @param {LookPreview} preview */
export function showLook({ css, name, emoji }) {
  sheet.replaceSync(css);
  for (const title of document.querySelectorAll(".look-bar b")) {
    title.textContent = emoji ? `${emoji} ${name}` : name;
  }
}
