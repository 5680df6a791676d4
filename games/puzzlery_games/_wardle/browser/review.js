import { drawWord, figure } from "./tiles.js";

const LUCKY = 0.7;
const UNLUCKY = 0.3;
// A guess counts as good if it leaves, on average, at most this many times what the best leaves.
const GOOD = 1.5;

function skillOf({ word, best, before, expected, bestExpected }, target) {
  if (word === best) return "best";
  if (word === target) return "won";
  // With so few left every guess narrows them alike, and all that matters is whether it can win.
  if (before <= 2) return "weak";
  return expected <= bestExpected * GOOD ? "good" : "weak";
}

function luckOf({ before, luck }) {
  if (before === 1) return "none";
  return luck >= LUCKY ? "lucky" : luck <= UNLUCKY ? "unlucky" : "even";
}

export function drawReview(host, container, { target, turns }) {
  const { el, t } = host;

  function drawChoice(label, tiles, word, left, expected) {
    return el(
      "div",
      { class: "choice" },
      el("span", { class: "eyebrow" }, label),
      tiles,
      el("b", {}, t(word === target ? "review.found" : "review.left", { count: left })),
      el("span", { class: "aside" }, t("review.expected", { expected: figure(expected) })),
    );
  }

  function drawTurn(turn, index) {
    const { word, best, before } = turn;
    const [skill, luck] = [skillOf(turn, target), luckOf(turn)];
    const bestTiles = drawWord(host, { word: best, marks: [] });
    return el(
      "li",
      {},
      el("h3", {}, t("review.turn", { number: index + 1, count: before })),
      drawChoice(t("review.yours"), drawWord(host, turn), word, turn.left, turn.expected),
      drawChoice(t("review.best"), bestTiles, best, turn.bestLeft, turn.bestExpected),
      el(
        "p",
        { class: "chips" },
        el("span", { class: "tag", "data-verdict": skill }, t(`review.skill.${skill}`)),
        el(
          "span",
          { class: "tag", "data-verdict": luck },
          t(`review.luck.${luck}`, { luck: Math.round(turn.luck * 100) }),
        ),
      ),
    );
  }

  container.append(
    el(
      "div",
      { class: "wardle-review stack" },
      el("h2", {}, t("review.title", { target: target.toUpperCase() })),
      el("ol", {}, ...turns.map(drawTurn)),
      el("p", { class: "aside" }, t("review.about")),
    ),
  );
}
