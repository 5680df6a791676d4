// Letters are read from text fields, not from keys, so that dead keys and input methods work.

const FIELDS = "input, textarea, select, [contenteditable]";

/** Calls `type(character)` for what is written in `field`, once it is composed. */
export function watchText(field, type) {
  function read(event) {
    if (event.isComposing) return;
    const text = field.value.normalize("NFKC");
    field.value = "";
    for (const character of text) type(character);
  }
  field.addEventListener("input", read);
  field.addEventListener("compositionend", read);
  // A dialog that a click closes gives back the focus but not the caret, and typing needs both.
  field.addEventListener("focus", () => field.select());
}

/** Runs `actions` by key name, and sends stray typing to the field that `focus()` focuses. */
export function watchKeys(rack, actions, focus, signal) {
  function press(event) {
    const { key = "", target } = event;
    const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (shortcut || event.isComposing || event.keyCode === 229) return;
    const outside = !rack.contains(target);
    if (outside && (target.closest(FIELDS) || document.querySelector("dialog[open]"))) return;
    const claimed = outside && target.closest(key === "Enter" ? "a, button" : "[tabindex]");
    if (key === "Dead" || /^\S$/u.test(key)) {
      focus();
    } else if (actions[key] && !event.altKey && !claimed) {
      event.preventDefault();
      actions[key]();
      focus();
    }
  }
  document.addEventListener("keydown", press, { signal });
}

/** The row that holds `character`, or failing that its unaccented form; otherwise -1. */
export function findLetter(letters, character) {
  const capitals = letters.map((letter) => letter.toUpperCase());
  const typed = character.toUpperCase();
  return capitals.indexOf(capitals.includes(typed) ? typed : typed.normalize("NFD")[0]);
}
