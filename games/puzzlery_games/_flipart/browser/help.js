// One piece sticks out of a small frame. It turns about its pivot, and fills the gap.

import { outline, svg } from "./shapes.js";

const PIECES = [
  { pivot: [0, 0], cells: [[0, 0], [0, 1], [1, 0]], fill: "sky" },
  { pivot: [2, 1], cells: [[0, 0], [0, -1], [-1, 0]], fill: "rose" },
  { pivot: [2, 2], cells: [[0, 0], [0, 1], [-1, 0]], fill: "mint" },
  { pivot: [0, 3], cells: [[0, 0], [0, -1], [1, 0]], fill: "sun" },
];
const LOOP_MS = 4_000;

/** @param {import("../shared/help-types.js").Help<{invisible: boolean}>} help */
export function explain({ t, settings, draw }) {
  const ink = { stroke: "var(--on-bright)", "stroke-width": 0.05 };
  const paints = PIECES.map(({ cells, fill }) => svg("path", { d: outline(cells), fill: `var(--${fill})`, ...ink }));
  const pieces = PIECES.map(({ pivot: [row, column] }, index) =>
    svg(
      "g",
      { transform: `translate(${column + 1.5} ${row + 0.5})` },
      paints[index],
      svg("circle", { r: 0.16, fill: "white", ...ink }),
    ),
  );
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const rotate = ["-90deg", "-90deg", "0deg", "0deg"];
    paints.at(-1)?.animate({ rotate, offset: [0, 0.3, 0.42, 1] }, { duration: LOOP_MS, iterations: Number.POSITIVE_INFINITY });
  }
  const frame = { x: 0.95, y: -0.05, width: 4.1, height: 3.1, rx: 0.2, "stroke-width": 0.08 };
  return {
    picture: draw.picture(
      6,
      3.7,
      t("help.picture"),
      svg("rect", { ...frame, fill: "var(--sunken)", stroke: "var(--line)" }),
      ...pieces,
      draw.note(3, 3.45, t("help.note")),
    ),
    lines: [t(settings.invisible ? "help.1.invisible" : "help.1"), t("help.2"), t("help.3")],
  };
}
