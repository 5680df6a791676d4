// The keyboard. The grid and the hand are each one stop for Tab, and the arrows move within them.

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {HTMLElement} area
 * @param {ReturnType<typeof import("./table.js").createTable>} table
 * @param {{isActive: () => boolean, onNumber: (slot: number, cell: number) => void, onErase: (cell: number) => void, onEscape: () => void}} listeners
 */
export function watchKeys(area, table, { isActive, onNumber, onErase, onEscape }) {
  const { cells, slots } = table;
  const cursor = () => cells.findIndex((cell) => cell.tabIndex === 0);

  for (const group of [cells, slots]) {
    for (const place of group) {
      place.addEventListener("focus", () => {
        for (const each of group) each.tabIndex = each === place ? 0 : -1;
      });
    }
  }

  /** @param {number[]} arrow */
  function step([down, right]) {
    const slot = slots.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const [group, width, at] = slot < 0 ? [cells, table.size, cursor()] : [slots, table.handColumns, slot];
    // From anywhere else, the first arrow only shows where the cursor is.
    if (group[at] !== document.activeElement) return group[at].focus();
    const next = at - (at % width) + ((at + right + width) % width) + down * width;
    if (group[next]) group[next].focus();
    else if (group === slots && down < 0) cells[cursor()].focus();
    else if (group === cells && down > 0) slots.find((each) => each.tabIndex === 0)?.focus();
  }

  document.addEventListener("keydown", (event) => {
    const { key } = event;
    const isElsewhere = /** @type {Element} */ (event.target).closest("input, textarea, select") || document.querySelector("dialog[open]");
    if (!isActive() || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[key]) step(ARROWS[key]);
    else if (/^[1-9]$/.test(key)) onNumber(Number(key) - 1, cursor());
    else if (key === "Backspace" || key === "Delete") onErase(cursor());
    else if (key === "Escape") return onEscape();
    // Placing a card moves the focus, so a held Enter would go on to send the round.
    else if (!(key === "Enter" && event.repeat && area.contains(document.activeElement))) return;
    event.preventDefault();
  });

  return { focusGrid: () => cells[cursor()].focus() };
}
