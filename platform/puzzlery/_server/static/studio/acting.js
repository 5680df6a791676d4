// A control that asks the site for something, and the page's #status that reports on it.

import { Declined } from "../confirming.js";
import { el } from "../dom.js";

export function say(...notes) {
  const status = document.querySelector("#status");
  status.replaceChildren(...notes);
  if (notes.length) status.scrollIntoView({ block: "nearest" });
}

export function note(kind, ...children) {
  return el("p", { class: `note ${kind}` }, ...children);
}

/** The control is off until `work` ends, so that a second click does nothing. */
export async function act(control, work) {
  const hadFocus = document.activeElement === control;
  control.disabled = true;
  say();
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Declined)) say(...error.message.split("\n").map((line) => note("error", line)));
    return false;
  } finally {
    control.disabled = false;
    if (hadFocus) control.focus({ preventScroll: true });
  }
}
