export const ownSeat = (host) => host.match?.seat ?? 0;
export const sideOf = (host, seat) => (seat === ownSeat(host) ? "own" : "rival");

export function nameOf(host, seat) {
  if (seat === ownSeat(host)) return host.t("you");
  return host.match ? (host.match.names[seat] ?? host.t("rival")) : host.t("computer");
}

/** One player's name, score and words, the latest first. */
export function createSide(host, seat) {
  const { el, t } = host;
  const side = sideOf(host, seat);
  const [name, score] = [el("span", { class: "name" }), el("b", { class: "score" })];
  const words = el("ol", { tabindex: "0", reversed: true, "aria-label": t(`words.${side}`) });
  const element = el("section", { class: "side", "data-side": side }, el("h2", {}, name, score), words);

  function drawTurn({ word, points }) {
    if (!word) return el("li", { class: "passed" }, t("passed"));
    return el("li", {}, el("span", { lang: host.view.language }, word), " ", el("b", {}, points));
  }

  function draw({ turns, scores, turn, over }) {
    name.textContent = nameOf(host, seat);
    score.textContent = scores[seat];
    element.setAttribute("aria-current", !over && turn === seat);
    const own = turns.filter((each) => each.seat === seat);
    if (own.length !== words.children.length) words.replaceChildren(...own.reverse().map(drawTurn));
  }

  return { element, draw };
}
