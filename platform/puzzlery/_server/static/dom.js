// Small helpers for the page and the games in it.

import { storageKey } from "./url.js";

/** Attributes named on… are listeners. Null or false leaves out an attribute or a child. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A JSON value on this device. Storage can be full or forbidden, and play must go on. */
export function stored(name) {
  const key = storageKey(name);
  return {
    get() {
      try {
        return JSON.parse(localStorage.getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value == null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // It is then kept only until the page closes.
      }
    },
  };
}
