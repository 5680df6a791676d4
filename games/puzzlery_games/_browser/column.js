/**
 * One strip of letters. To a screen reader it is a list box under a text field,
 * so that it can be typed at, stepped through or tapped.
 */
export function createColumn(host, letters, index, count) {
  const { el, t } = host;
  const id = `column-${index}`;
  const label = t("column", { number: index + 1, count });
  const tiles = letters.map((letter, row) =>
    el(
      "div",
      { class: "tile", role: "option", id: `${id}-${row}` },
      el("span", { "data-part": "tile", "data-letter": letter.toLowerCase() }, el("bdi", { "data-part": "letter" }, letter)),
    ),
  );
  const strip = el("div", { class: "strip", role: "listbox", id, "aria-label": label }, ...tiles);
  const field = el("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "true",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  const element = el("div", { class: "column", "data-part": "column" }, field, strip);
  element.style.setProperty("--index", index);

  function show(offset, held) {
    const centre = column.clamp(Math.round(offset));
    strip.classList.toggle("held", held);
    strip.style.setProperty("--offset", offset);
    tiles.forEach((tile, row) => tile.setAttribute("aria-selected", row === centre));
    field.setAttribute("aria-activedescendant", tiles[centre].id);
  }

  const column = {
    element,
    field,
    letters,
    tiles,
    row: 0,
    clamp: (row) => Math.max(0, Math.min(letters.length - 1, row)),
    hold: (offset) => show(offset, true),
    rest(row) {
      column.row = column.clamp(row);
      show(column.row, false);
    },
  };
  return column;
}
