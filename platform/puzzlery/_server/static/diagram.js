// The pieces that a game draws its help's picture from. One unit is one tile, and its gap.

const SVG = "http://www.w3.org/2000/svg";
const GAP = 0.14;
const MARGIN = 0.12;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @typedef {"plain" | "empty" | "chosen" | "new" | "correct" | "present" | "absent"} Kind */

export const draw = {
  /** @param {number} width @param {number} height @param {string} label @param {...Node} pieces */
  picture(width, height, label, ...pieces) {
    const viewBox = [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(" ");
    return shape("svg", { class: "diagram", viewBox, role: "img", "aria-label": label }, ...pieces);
  },

  /** @param {number} x @param {number} y @param {string} text @param {Kind} kind */
  tile(x, y, text = "", kind = "plain", size = 1) {
    const rx = kind === "present" ? 0.5 : 0.16;
    return shape(
      "g",
      { "data-kind": kind, transform: `translate(${x} ${y}) scale(${size})` },
      shape("rect", { x: GAP / 2, y: GAP / 2, width: 1 - GAP, height: 1 - GAP, rx }),
      shape("text", text.length > 1 ? { class: "two-letters", x: 0.5, y: 0.65 } : { x: 0.5, y: 0.69 }, text.toUpperCase()),
      ...(kind === "correct" ? [shape("path", { d: "M.68 .22l.06 .07l.11 -.14" })] : []),
    );
  },

  /** @param {number} x @param {number} y @param {string} text @param {"start" | "middle" | "end"} anchor */
  note: (x, y, text, anchor = "middle") => shape("text", { class: "note", x, y: y + 0.14, "text-anchor": anchor }, text),

  /** @param {number} x @param {number} y @param {number} width */
  band: (x, y, width) => shape("rect", { class: "band", x: x - 0.08, y: y - 0.02, width: width + 0.16, height: 1.04, rx: 0.2 }),

  /** @param {...number[]} cells */
  path: (...cells) => shape("polyline", { points: cells.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ") }),

  /** @param {number} x @param {number} y @param {...Node} pieces */
  slide(x, y, ...pieces) {
    const group = shape("g", { class: "slides" }, ...pieces);
    group.style.setProperty("--from", `${x}px ${y}px`);
    return group;
  },

  /** @param {number} step @param {...Node} pieces */
  appear(step, ...pieces) {
    const group = shape("g", { class: "appears" }, ...pieces);
    group.style.setProperty("--step", String(step));
    return group;
  },
};
