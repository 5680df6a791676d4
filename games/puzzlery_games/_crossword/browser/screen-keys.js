// The keys on the screen. A phone's own keyboard would cover the grid, and loses fast letters.

const LETTERS = {
  en: ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ru: ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
};
const SIGNS = ["1234567890", "-/:+=*&@#", ".,?!'$%"];
const CLICK_DELAY_MS = 500;

/** @param {import("./types.js").Host} host @param {(key: string) => void} onPress With a character, or "Backspace". */
export function createScreenKeys({ el, t, view }, onPress) {
  const element = el("div", { class: "keyboard", "data-part": "keyboard", role: "group", "aria-label": t("keyboard") });
  let showsSigns = false;
  let touchedAt = Number.NEGATIVE_INFINITY;

  /** @param {string} key */
  const drawKey = (key, face = key, label = key.toUpperCase()) =>
    el("button", { type: "button", tabindex: "-1", "data-part": "key", "data-key": key, "aria-label": label }, face);

  function draw() {
    const rows = (showsSigns ? SIGNS : LETTERS[view.keyboard]).map((row) => [...row].map((key) => drawKey(key)));
    const letters = view.keyboard === "ru" ? "абв" : "abc";
    rows[2].unshift(drawKey("Switch", showsSigns ? letters : "123", t(showsSigns ? "key.letters" : "key.signs")));
    rows[2].push(drawKey("Backspace", "⌫", t("key.Backspace")));
    element.style.setProperty("--keys", String(rows[0].length));
    element.replaceChildren(...rows.map((row) => el("div", {}, row)));
  }

  /** @param {Event} event */
  function press({ target }) {
    const key = target instanceof HTMLElement && target.dataset.key;
    if (key === "Switch") {
      showsSigns = !showsSigns;
      draw();
    } else if (key) {
      onPress(key);
    }
  }

  // Two thumbs that overlap make no clicks, so a key acts as it goes down. A screen reader may only click.
  element.addEventListener("pointerdown", (event) => {
    touchedAt = event.timeStamp;
    if (event.button === 0) press(event);
  });
  element.addEventListener("pointerup", (event) => {
    touchedAt = event.timeStamp;
  });
  element.addEventListener("click", (event) => event.timeStamp - touchedAt > CLICK_DELAY_MS && press(event));
  draw();
  return element;
}
