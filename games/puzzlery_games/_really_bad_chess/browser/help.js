// One of White's many queens slides up the board to mate.

import { drawPiece, svg } from "./pieces.js";

// The top three ranks, after the move.
const RANKS = ["nb..Q.k", "pr.p.pp", "QQ...N."];
const MATING = { x: 4, y: 0 };

/** @param {import("../shared/help-types.js").Help<{undo: boolean}>} help */
export function explain({ t, settings, draw }) {
  const squares = RANKS.flatMap((rank, y) => [...rank].map((piece, x) => ({ piece, x, y, width: 1, height: 1 })));
  const pieces = squares
    .filter(({ piece }) => piece !== ".")
    .map(({ piece, ...box }) => (box.x === MATING.x && box.y === MATING.y ? draw.slide(0, 2, drawPiece(piece, box)) : drawPiece(piece, box)));
  return {
    picture: draw.picture(
      7,
      3.7,
      t("help.picture"),
      ...squares.map(({ piece, ...box }) => svg("rect", { ...box, fill: `var(--${(box.x + box.y) % 2 ? "light" : "dark"}-square)` })),
      draw.appear(0, svg("circle", { cx: 6.5, cy: 0.5, r: 0.48, fill: "#ff4d5e" })),
      svg("rect", { width: 7, height: 3, rx: 0.04, fill: "none", stroke: "var(--line)", "stroke-width": 0.06 }),
      ...pieces,
      draw.appear(1, draw.note(3.5, 3.42, t("help.mate"))),
    ),
    lines: [t("help.1"), t("help.2"), t(settings.undo ? "help.3" : "help.3.no-undo")],
  };
}
