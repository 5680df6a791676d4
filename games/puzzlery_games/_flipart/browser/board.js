// The frame and its pieces on the page.

import { outline, pattern, svg } from "./shapes.js";

const PALETTES = 4;
const GLIMPSE_MS = 1_200;

/** A number that is the same for everyone who plays this puzzle. @param {import("./layout.js").Layout} layout */
export function seedOf({ pivots }) {
  return pivots.flat().reduce((seed, each) => (seed * 31 + each + 1) % 9_973, 7);
}

/** @param {import("./types.js").Host} host @param {import("./layout.js").Layout} layout */
export function createBoard({ el, t, view }, layout) {
  const seed = seedOf(layout);
  const pieces = view.pieces.map(({ pivot: [row, column], colour }, index) => {
    const d = outline(layout.shapes[index]);
    const drawing = (/** @type {Node[]} */ ...parts) => svg("svg", { viewBox: "-.5 -.5 1 1" }, ...parts);
    const clip = svg("clipPath", { id: `flipart-clip-${index}` }, svg("path", { d }));
    const motifs = svg("g", { "clip-path": `url(#${clip.id})` }, ...pattern(layout.shapes[index], seed + index));
    const paint = el(
      "div",
      { class: "piece paint", "data-part": "piece", "data-colour": colour },
      drawing(clip, svg("path", { class: "fill", d }), motifs, svg("path", { class: "edge", d })),
    );
    // The canvas cuts the paint off at the frame, and this copy shows whatever sticks out.
    const overhang = el("div", { class: "piece", "data-part": "overhang", "data-colour": colour }, drawing(svg("path", { d })));
    // Paints are see-through, so this copy beneath them hides the hatching.
    const primer = el("div", { class: "piece primer" }, drawing(svg("path", { d })));
    const ring = el("div", { class: "piece" }, drawing(svg("path", { d }), svg("path", { d })));
    const pivot = el("button", { class: "pivot", type: "button", "data-part": "pivot", "data-colour": colour });
    const parts = [paint, overhang, primer, ring, pivot];
    for (const part of parts) {
      part.style.setProperty("--row", String(row));
      part.style.setProperty("--column", String(column));
    }
    return { paint, overhang, primer, ring, pivot, parts, glimpse: 0 };
  });

  /** @param {string} name @param {Node[]} children */
  const layer = (name, children) => el("div", { class: name, "aria-hidden": true }, children);
  const canvas = layer("canvas", [...pieces.map(({ primer }) => primer), ...pieces.map(({ paint }) => paint)]);
  canvas.dataset.part = "canvas";
  const pivots = pieces.map(({ pivot }) => pivot);
  const element = el(
    "div",
    { class: "frame", "data-part": "board", "data-palette": seed % PALETTES, role: "group", "aria-label": t("board", view) },
    layer("overhangs", pieces.map(({ overhang }) => overhang)),
    canvas,
    layer("rings", pieces.map(({ ring }) => ring)),
    pivots,
  );

  return {
    element,
    pivots,

    draw() {
      pieces.forEach(({ parts }, index) => {
        for (const part of parts) part.style.setProperty("--turns", String(layout.turns[index]));
      });
    },

    /** Outlines the piece that a tap or a key would turn. @param {number | undefined} chosen */
    highlight(chosen) {
      pieces.forEach(({ parts }, index) => {
        for (const part of parts) part.toggleAttribute("data-chosen", index === chosen);
      });
    },

    /** Marks a piece as just turned, which is when an invisible one shows. @param {number} index */
    glimpse(index) {
      const piece = pieces[index];
      const mark = (/** @type {boolean} */ isOn) => {
        for (const part of piece.parts) part.toggleAttribute("data-turned", isOn);
      };
      mark(true);
      clearTimeout(piece.glimpse);
      piece.glimpse = setTimeout(() => mark(false), GLIMPSE_MS);
    },
  };
}
