// The running total, and the table of payouts with the cards that have yet to be seen.

import { play } from "../shared/effects.js";
import { drawSuit, money, nameOf } from "./faces.js";
import { JOKER, QUALITY_DOLLARS, ranksIn, SUITS } from "./scoring.js";

/** @typedef {import("./types.js").Host} Host */
/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Host} host @param {() => void} showPayouts */
export function createScoreboard(host, showPayouts) {
  const { el, t } = host;
  const [total, sum, hands] = [el("b", { class: "winnings" }), el("span", { class: "sum" }), el("span")];
  const element = el(
    "div",
    { class: "scoreboard" },
    total,
    el("p", {}, sum, hands),
    el("button", { class: "button small", "aria-haspopup": "dialog", onclick: showPayouts }, t("payouts")),
  );
  let points = Infinity;

  /** @param {Draft} draft */
  function draw({ score }) {
    total.textContent = money(host, score.points);
    sum.textContent = `${money(host, score.subtotal)} × ${score.multiplier}`;
    hands.textContent = t("hands", { count: score.hands, most: score.lines.length });
    if (score.points > points) play(total, "pop");
    points = score.points;
  }

  return { element, draw };
}

/** @param {Host} host @param {Draft} draft */
function drawUnseen(host, { unseen, view }) {
  const { el, t } = host;
  /** @param {string} suit @param {[string, string][]} cards Each with its text. */
  function row(suit, cards) {
    const left = cards.filter(([card]) => unseen.includes(card)).map(([card]) => nameOf(host, card));
    return el(
      "div",
      { role: "img", "aria-label": left.join(", ") || t("none"), "data-suit": suit.toLowerCase() },
      drawSuit(suit),
      cards.map(([card, text]) => el("span", { "data-seen": !unseen.includes(card) }, unseen.includes(card) ? text : "·")),
    );
  }
  const cardsOf = (/** @type {string} */ suit) => ranksIn(view).map((rank) => /** @type {[string, string]} */ ([rank + suit, rank]));
  return el(
    "section",
    { class: "unseen" },
    el("h2", {}, t("unseen")),
    SUITS.map((suit) => row(suit, cardsOf(suit))),
    view.joker && row(JOKER, [[JOKER, t("joker")]]),
  );
}

/** @param {Host} host @param {Draft} draft */
export function drawReference(host, draft) {
  const { el, t } = host;
  const { payouts, grid, rounds, roundsPlayed } = draft.view;
  const rows = Object.entries(payouts)
    .sort(([, one], [, other]) => other - one)
    .map(([hand, dollars]) =>
      el("div", {}, el("dt", {}, t(`hand.${hand}`), dollars >= QUALITY_DOLLARS && " ★"), el("dd", {}, money(host, dollars))),
    );
  return [
    el("section", {}, el("h2", {}, t("payouts")), el("dl", {}, rows)),
    el("p", {}, t("payouts.bonuses"), " ", t(`payouts.multiplier.${grid.length}`), " ", t("payouts.quality")),
    ...(roundsPlayed + 1 < rounds ? [drawUnseen(host, draft)] : []),
  ];
}
