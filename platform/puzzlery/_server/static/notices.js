// What a play page says over its game.

import { t } from "./text.js";

const TOAST_MS = 2_200;
const byId = (id) => document.getElementById(id);
let toastTimer;

export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS + text.length * 25);
}

export function hideToast() {
  byId("toast").hidden = true;
}

export function onWait(waiting, text = t("play.waiting")) {
  Object.assign(byId("connection"), { textContent: text, hidden: !waiting });
}

/** It stays, even once the connection is back. */
export function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: false });
}

export function showHelp() {
  byId("help").showModal();
  return new Promise((closed) => byId("help").addEventListener("close", closed, { once: true }));
}

byId("show-help")?.addEventListener("click", showHelp);
