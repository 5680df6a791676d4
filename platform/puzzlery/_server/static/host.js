// What a game's module and a tool's module are both given.

import { call, persist } from "./api.js";
import { el, reducedMotion } from "./dom.js";
import { translator } from "./text.js";

export function basicHost({ game, text }) {
  return {
    el,
    reducedMotion,
    language: document.documentElement.lang,
    t: translator(text),
    // A new node is announced even when its text is the same as the last.
    announce: (words) => document.getElementById("announcer").replaceChildren(el("span", {}, words)),
    ask(tool, request, { signal } = {}) {
      return persist(() => call("POST", `/api/v1/games/${game}/tools/${tool}`, request, signal));
    },
  };
}
