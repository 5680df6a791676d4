// Draws playing cards, and names them.

import { JOKER, rankOf, suitOf } from "./scoring.js";

/** @typedef {import("./types.js").Host} Host */

const SVG = "http://www.w3.org/2000/svg";
// Drawn as paths, because phones turn the suits' characters into emoji of their own colours.
/** @type {Record<string, string>} */
const OUTLINES = {
  S: "M12 1C9 6 2 9 2 14a4.6 4.6 0 0 0 8.7 2C10.5 19 9.5 21 8 23h8c-1.5-2-2.5-4-2.7-7A4.6 4.6 0 0 0 22 14C22 9 15 6 12 1z",
  H: "M12 22.5C8 17 1.5 13.5 1.5 8A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 2C22.5 13.5 16 17 12 22.5z",
  D: "M12 0.5Q16 7 21.5 12 16 17 12 23.5 8 17 2.5 12 8 7 12 0.5z",
  C: "M8.3 9.5a5 5 0 1 1 7.4 0a5 5 0 1 1-2.5 7c.2 2.5 1.3 4.7 2.8 6.5H8c1.5-1.8 2.6-4 2.8-6.5a5 5 0 1 1-2.5-7z",
  [JOKER]: "M12 1l3.2 7.2 7.8.8-5.8 5.3 1.6 7.7-6.8-4-6.8 4 1.6-7.7L1 9l7.8-.8z",
};

/** @param {string} suit A suit's letter, or JOKER. */
export function drawSuit(suit) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", OUTLINES[suit]);
  return picture;
}

/** Whatever holds the face gives its name to screen readers. @param {Host} host @param {string} card */
export function drawFace({ el }, card) {
  const [rank, suit] = card === JOKER ? ["?", JOKER] : [rankOf(card), suitOf(card)];
  const part = { "data-part": "tile", "data-letter": rank.toLowerCase(), "data-suit": suit.toLowerCase() };
  return el(
    "span",
    { class: "face", "data-card": card, "aria-hidden": "true", ...part },
    el("b", { "data-part": "letter" }, rank),
    el("i", { "data-part": "suit" }, drawSuit(suit)),
  );
}

/** @param {Host} host @param {string} card */
export function nameOf({ t }, card) {
  if (card === JOKER) return t("joker");
  const rank = rankOf(card);
  return t("card", { rank: Number(rank) ? rank : t(`rank.${rank}`), suit: t(`suit.${suitOf(card)}`) });
}

/** @param {Host} host @param {number} amount */
export const money = ({ t }, amount) => t("money", { amount });
