// The sandboxed frame, and the messages that cross its edge.

import { el } from "../dom.js";
import { Nonsense, isObject } from "./messages.js";

/** `puzzlery dev` listens for these. */
export function announce(event, detail) {
  dispatchEvent(new CustomEvent(event, { detail }));
}

const note = (way, type, payload, fault) => announce("hosted", { way, type, payload, fault });

export function openFrame({ src, title, handlers, onNonsense, onLoad }) {
  // With allow-same-origin, the game would be the site.
  const frame = el("iframe", { sandbox: "allow-scripts", allow: "autoplay *", referrerpolicy: "no-referrer", title, src, onload: onLoad });
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    const type = isObject(data) && typeof data.type === "string" ? data.type : null;
    const isKnown = Object.hasOwn(handlers, type);
    note(isKnown ? "from" : "ignored", type, type ? data.json : data);
    try {
      if (isKnown) handlers[type](data.json);
    } catch (error) {
      const fault = error instanceof Nonsense ? error.message : "it has the wrong shape";
      note("malformed", type, data.json, fault);
      onNonsense(`${type}: ${fault}`);
    }
  });
  document.getElementById("game").prepend(frame);
  return {
    send(type, data = {}) {
      note("to", type, data);
      // A sandboxed page has no origin to name.
      frame.contentWindow.postMessage({ type, data }, "*");
    },
    focus: () => frame.focus(),
    cover: (isCovered) => (frame.inert = isCovered),
  };
}
