// A card slides into the grid, and finishes a hand in both its row and its column.

// The selector after each suit stops a phone from drawing it as an emoji.
const [SPADES, HEARTS, CLUBS] = [..."♠♥♣"].map((suit) => `${suit}\ufe0e`);
const USUAL_PAYOUTS = { "straight-flush": 450, "three-of-a-kind": 125 };
const NOTE_WIDTH = 4;

/** @param {import("../shared/help-types.js").Help<{size: number, fantasyland: boolean, payouts: Record<string, number>}>} help */
export function explain({ t, settings, draw }) {
  const { size, fantasyland } = settings;
  const payouts = { ...USUAL_PAYOUTS, ...settings.payouts };
  // A ten is too wide for these tiles.
  const ranks = [...(size === 4 ? "JQKA" : "56789")];
  const last = size - 1;
  const steps = [...ranks.keys()];
  /** @param {keyof typeof USUAL_PAYOUTS} hand @param {number} y @param {number} step */
  const worth = (hand, y, step) =>
    draw.appear(step, draw.note(size + 0.2, y + 0.25, t(`hand.${hand}`), "start"), draw.note(size + 0.2, y + 0.75, t("money", { amount: payouts[hand] }), "start"));
  const count = fantasyland ? size * size : size;
  return {
    picture: draw.picture(
      size + NOTE_WIDTH,
      size,
      t("help.picture"),
      draw.appear(0, draw.band(0, 1, size)),
      ...steps.flatMap((y) => steps.map((x) => draw.tile(x, y, "", "empty"))),
      ...ranks.slice(0, last).map((rank, x) => draw.tile(x, 1, rank + HEARTS)),
      draw.tile(last, 2, ranks[last] + SPADES),
      draw.tile(last, 3, ranks[last] + CLUBS),
      worth("straight-flush", 1, 0),
      worth("three-of-a-kind", 2.5, 4),
      draw.slide(2, -1, draw.tile(last, 1, ranks[last] + HEARTS, "new")),
    ),
    lines: [
      t(fantasyland ? "help.1.at-once" : "help.1", { count, dealt: fantasyland ? count + size : count + 1 }),
      t(size === 4 ? "help.2" : "help.2.centre"),
      t("help.3"),
    ],
  };
}
