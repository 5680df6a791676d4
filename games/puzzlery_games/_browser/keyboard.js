const SIGNS = { Enter: "↵", Backspace: "⌫" };

/**
 * An on-screen keyboard. `rows` lists each row's keys: letters, "Enter" or "Backspace".
 * The game's text needs `keyboard`, `key.Enter`, `key.Backspace` and `mark.<mark>`.
 */
export function createKeyboard({ el, t }, rows, onPress) {
  const keys = new Map(rows.flat().map((name) => [name, drawKey(name)]));
  const element = el(
    "div",
    { class: "keyboard", "data-part": "keyboard", role: "group", "aria-label": t("keyboard") },
    ...rows.map((row) => el("div", {}, ...row.map((name) => keys.get(name)))),
  );
  element.style.setProperty("--keys", Math.max(...rows.map((row) => row.length)));
  // A key that took the focus would be pressed again by the real Enter.
  element.addEventListener("mousedown", (event) => event.preventDefault());

  function drawKey(name) {
    const sign = SIGNS[name];
    return el(
      "button",
      {
        type: "button",
        tabindex: "-1",
        "data-part": "key",
        "data-key": name,
        "aria-label": sign ? t(`key.${name}`) : name.toUpperCase(),
        onclick: () => onPress(name),
      },
      sign ?? name,
    );
  }

  return {
    element,

    /** Gives each letter the mark, or none, that `markOf(letter)` names. */
    mark(markOf) {
      for (const [name, key] of keys) {
        if (name in SIGNS) continue;
        const [mark, letter] = [markOf(name), name.toUpperCase()];
        key.dataset.mark = mark ?? "";
        key.setAttribute("aria-label", mark ? t(`mark.${mark}`, { letter }) : letter);
      }
    },

    lock() {
      for (const key of keys.values()) key.disabled = true;
    },
  };
}
