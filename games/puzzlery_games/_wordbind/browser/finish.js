// The button that ends a play, and the question that it asks first.

import { countLeft, TOP_RANK } from "./meter.js";

/** @param {import("./types.js").Host} host @param {() => void} onFinish */
export function createFinish(host, onFinish) {
  const { el, t } = host;
  const title = el("h2");
  const text = el("p");
  const actions = el(
    "div",
    { class: "actions" },
    el("button", { class: "button" }, t("finish.no")),
    el("button", { class: "button primary", onclick: onFinish }, t("finish.yes")),
  );
  const form = el("form", { method: "dialog", class: "stack" }, title, text, actions);
  const dialog = el("dialog", { class: "card finishing", "aria-label": t("finish") }, form);
  const ask = () => dialog.showModal();
  const button = el("button", { class: "button small finish-play", onclick: ask }, t("finish"));

  /** @param {import("./types.js").View} view */
  function draw(view) {
    const { rank, rankPoints, wordPoints, listBonus } = view;
    const isWhole = rank === TOP_RANK;
    title.textContent = t(isWhole ? "finish.title.whole" : "finish.title");
    if (isWhole) text.textContent = t("finish.whole", { bonus: listBonus });
    else if (rank === 0) text.textContent = t("finish.unsolved", { count: rankPoints[0] - wordPoints });
    else text.textContent = t("finish.solved", { rank: t(`rank.${rank}`), count: countLeft(view) });
    button.classList.toggle("primary", isWhole);
    button.hidden = host.complete;
    if (host.complete) dialog.close();
  }

  return { button, dialog, ask, draw };
}
