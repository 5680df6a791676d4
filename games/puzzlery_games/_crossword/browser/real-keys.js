// What each key of a real keyboard does.

// The same keys in the two layouts.
const LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюё";
const CONTROLS = "a, button, input, select, summary, textarea, [tabindex]";

/**
 * The character that a key writes, if any. A player whose keyboard is set to the other alphabet
 * gets the letter that the same key has in the puzzle's.
 * @param {string} key @param {Pick<import("./types.js").View, "keyboard" | "rebus">} view
 */
export function characterOf(key, { keyboard, rebus }) {
  if ([...key].length !== 1) return null;
  const [other, own] = keyboard === "ru" ? [LATIN, CYRILLIC] : [CYRILLIC, LATIN];
  const character = own[other.indexOf(key.toLowerCase())] ?? key;
  return /\p{L}/u.test(character) || (rebus && /[^\s.?]/.test(character)) ? character : null;
}

/**
 * @param {HTMLElement} root
 * @param {import("./solver.js").Solver} solver
 * @param {{rebus(): void, hint(): void, focus(): void}} actions
 */
export function watchRealKeys(root, solver, actions) {
  /** @type {Record<string, (step: 1 | -1) => void>} `step` is -1 with Shift. */
  const commands = {
    ArrowLeft: () => solver.arrow("across", -1),
    ArrowRight: () => solver.arrow("across", 1),
    ArrowUp: () => solver.arrow("down", -1),
    ArrowDown: () => solver.arrow("down", 1),
    Home: () => solver.moveTo({ id: solver.cursor.id, at: 0 }),
    End: () => solver.moveTo({ id: solver.cursor.id, at: solver.entry.path.length - 1 }),
    Tab: (step) => solver.nextEntry(step),
    Enter: (step) => solver.nextEntry(step),
    " ": () => solver.space(),
    Backspace: () => solver.backspace(),
    Delete: () => solver.clear([solver.cell]),
    Escape: actions.rebus,
    Insert: actions.rebus,
    "?": actions.hint,
    ".": () => solver.togglePencil(),
  };

  document.addEventListener("keydown", (event) => {
    const { key = "", target } = event;
    const isShortcut = (event.metaKey || event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.isComposing || !(target instanceof Element)) return;
    // The page hides the game during a pause.
    if (document.querySelector("dialog[open]") || getComputedStyle(root).visibility === "hidden") return;
    if (target.matches("input, select, textarea")) return;

    const { view } = solver.sheet;
    const isInGrid = Boolean(target.closest(".crossword-grid"));
    if (view.solved && (!isInGrid || key === "Tab")) return;
    const character = characterOf(key, view);
    // Another control keeps the keys that work it, but typing always goes to the grid.
    const isClaimed = !isInGrid && target.closest(CONTROLS) && key !== "Backspace";
    if (!character && (isClaimed || !Object.hasOwn(commands, key))) return;
    event.preventDefault();
    actions.focus();
    if (character) solver.type(character);
    else commands[key](event.shiftKey ? -1 : 1);
  });
}
