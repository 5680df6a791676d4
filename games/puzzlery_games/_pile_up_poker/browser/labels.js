// The label beside each line: what it is worth, or what it could still become.

import { play } from "../shared/effects.js";
import { money } from "./faces.js";
import { prospectOf, TIMES } from "./scoring.js";

/** @typedef {import("./types.js").Host} Host */
/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Host} host @param {Line} line @param {Draft} draft */
function wording(host, line, draft) {
  const { t } = host;
  if (line.hand && line.dollars) {
    const [hand, worth] = [t(`hand.${line.hand}`), money(host, line.dollars)];
    return { state: line.quality ? "quality" : "pays", hand, worth, said: `${hand}, ${worth}` };
  }
  if (line.hand) {
    const hand = t(`hand.${line.hand}`);
    const isTooLate = draft.grid.every(Boolean);
    return { state: "waits", hand, worth: isTooLate ? money(host, 0) : "", said: t("line.waits", { hand }) };
  }
  const prospect = prospectOf(line.cards, draft.live, draft.view);
  if (prospect) {
    const hand = t(`hand.${prospect}`);
    return { state: "hopes", hand: `${hand}?`, worth: "", said: t("line.hopes", { hand }) };
  }
  const isFull = line.cards.length === draft.view.grid.length;
  return { state: isFull ? "bust" : "open", hand: "", worth: isFull ? money(host, 0) : "", said: t(isFull ? "line.bust" : "line.open") };
}

/** @param {Host} host @param {Pick<Line, "kind" | "number">} line */
export function createLabel(host, { kind, number }) {
  const { el, t } = host;
  const name = t(`line.${kind}`, { number });
  const [hand, worth] = [el("small"), el("b")];
  const element = el("div", { class: "label", role: "img", "data-part": "worth", "data-kind": kind, "data-times": TIMES[kind] > 1 && `×${TIMES[kind]}` }, hand, worth);
  let dollars = Infinity;

  /** Returns what to tell a screen reader, if the line has changed. @param {Line} line @param {Draft} draft */
  function draw(line, draft) {
    const words = wording(host, line, draft);
    const isBonus = TIMES[kind] > 1;
    element.dataset.state = words.state;
    hand.textContent = words.hand || (isBonus ? name : "");
    worth.textContent = words.worth || (isBonus ? `×${TIMES[kind]}` : "");
    if (line.dollars > dollars) play(element, "pop");
    dollars = line.dollars;
    const [before, said] = [element.ariaLabel, `${name}: ${words.said}.`];
    element.ariaLabel = said;
    return said === before ? "" : said;
  }

  return { element, draw };
}
