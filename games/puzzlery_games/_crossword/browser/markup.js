// Draws a clue's styled text. It arrives as spans and is never HTML.

/** @typedef {import("./types.js").Host} Host */

/** @param {Host} host @param {import("./types.js").Span[]} spans */
export function drawSpans({ el }, spans) {
  return spans.map(({ text, styles = [], color, darkColor }) => {
    const span = el("span", { "data-styles": styles.join(" ") || null }, text);
    // A colour that was chosen for paper is lightened for a dark page.
    if (color) span.style.color = `light-dark(${color}, ${darkColor ?? `color-mix(in srgb, ${color} 45%, white)`})`;
    return span;
  });
}

/** The clue, its enumeration and any hint that is on show. @param {Host} host @param {import("./types.js").Entry} entry */
export function drawClue(host, entry, withHint = Boolean(entry.hinted)) {
  const { el, t } = host;
  const hint = withHint && entry.hint;
  const text = entry.hidden ? [el("i", {}, t("clue.hidden"))] : drawSpans(host, entry.spans ?? [{ text: entry.text }]);
  return el(
    "span",
    { class: "wording" },
    !(entry.hidden && hint) && text,
    entry.enumeration && ` (${entry.enumeration})`,
    hint && el("span", { class: "hint" }, el("b", {}, t("hint.label")), " ", drawSpans(host, hint)),
  );
}
