// The player's rank and points, and a bar that shows how far off each higher rank is.

import { play } from "../shared/effects.js";

/** @typedef {import("./types.js").View} View */

export const TOP_RANK = 4;

/** How many words on the list are still to find. @param {View} view */
export function countLeft({ groups, found }) {
  return groups.reduce((sum, { count }) => sum + count, 0) - found.filter(({ extra }) => !extra).length;
}

/** What the words that are still to find on the list are worth. @param {View} view */
function leftToScore({ groups, found }) {
  const total = groups.reduce((sum, { length, count }) => sum + count * length ** 2, 0);
  return found.reduce((left, { points, extra }) => (extra ? left : left - points), total);
}

/** From 0 to 1. The last stretch ends with the list, because extras cannot finish it. @param {View} view */
function progress(view) {
  const { rank, wordPoints, rankPoints } = view;
  if (rank === TOP_RANK) return 1;
  const [from, to] = [rankPoints[rank - 1] ?? 0, rankPoints[rank]];
  const gained = wordPoints - from;
  const part = gained / (to ? to - from : gained + leftToScore(view));
  return (rank + part) / TOP_RANK;
}

/** @param {import("./types.js").Host} host */
export function createMeter({ el, t, language }) {
  const name = el("b", { class: "rank-name" });
  const points = el("b", { class: "points" });
  const next = el("small", { class: "next" });
  const stops = Array.from({ length: TOP_RANK }, (_, below) => el("i", { title: t(`rank.${below + 1}`) }));
  const bar = el(
    "div",
    { class: "bar", role: "progressbar", "aria-label": t("rank"), "aria-valuemax": String(TOP_RANK) },
    ...stops,
  );
  const element = el("div", { class: "meter", "data-part": "ranks" }, el("p", {}, name, " ", points), bar, next);

  /** @param {View} view */
  function describeNext(view) {
    const rank = t(`rank.${Math.min(view.rank + 1, TOP_RANK)}`);
    if (view.rank === TOP_RANK) return t("next.none", { bonus: view.listBonus });
    if (view.rank === TOP_RANK - 1) return t("next.words", { count: countLeft(view), rank });
    return t("next.points", { count: view.rankPoints[view.rank] - view.wordPoints, rank });
  }

  /** @param {View} view */
  function draw(view) {
    name.textContent = t(`rank.${view.rank}`);
    points.textContent = view.points.toLocaleString(language);
    next.textContent = describeNext(view);
    bar.ariaValueNow = String(view.rank);
    bar.ariaValueText = name.textContent;
    bar.style.setProperty("--progress", String(progress(view)));
    for (const [below, stop] of stops.entries()) stop.classList.toggle("reached", view.rank > below);
  }

  /** @param {boolean} isNewRank */
  function cheer(isNewRank) {
    play(points, "bump");
    if (isNewRank) play(name, "bump");
  }

  return { element, draw, describeNext, cheer };
}
