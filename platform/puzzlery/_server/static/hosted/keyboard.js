// The on-screen keyboard that a game asks for, on a touch device.

import { el } from "../dom.js";
import { t } from "../text.js";
import { expect, isObject } from "./messages.js";

const MAX_ROWS = 4;
const MAX_KEYS_IN_A_ROW = 20;
const NAMED = { bsp: "⌫", enter: "⏎" };
const keyboard = document.getElementById("keyboard");

// A game loses its caret and its key events if a tap takes the focus.
keyboard.addEventListener("pointerdown", (event) => event.preventDefault());

export function showKeyboard(config, press) {
  expect(isObject(config) && Array.isArray(config.layout), "layout is not a list");
  const rows = config.layout.filter((row) => typeof row === "string" && row).slice(0, MAX_ROWS);
  const has = (list, key) => (Array.isArray(config[list]) || typeof config[list] === "string") && config[list].includes(key);
  const button = (key) => {
    const label = String(config.symbols?.[key] ?? key).slice(0, 30);
    // A label may name one of Puzzmo's pictures, such as flip-across. Its words are shown instead.
    const face = Object.hasOwn(NAMED, label) ? NAMED[label] : label.replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ");
    return el(
      "button",
      {
        class: [...["highlight", "l", "xl"].filter((list) => has(list, key)), has("flexGrowSymbols", key) && "grows", [...face].length > 2 && "worded"].filter(Boolean).join(" "),
        disabled: has("disabled", key),
        "aria-label": label === "bsp" && t("hosted.backspace"),
        onclick: () => press(key),
      },
      face,
    );
  };
  keyboard.replaceChildren(...rows.map((row) => el("div", {}, [...row].slice(0, MAX_KEYS_IN_A_ROW).map(button))));
  keyboard.hidden = !rows.length;
}
