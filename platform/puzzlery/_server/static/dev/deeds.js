// The play's latest deeds, and what the augmentations make of them.

import { el } from "../dom.js";
import { Latest } from "../hosted/latest.js";
import { asText } from "./messages.js";

const MOST_DEEDS = 200;
const byId = (id) => document.getElementById(id);

/** They outlast a reload, so that a new config is tried on them. `tryOut` resolves to HTML. */
export function followDeeds(tryOut) {
  const chips = [...byId("dev-moments").children];
  const trials = new Latest(
    async (reported) => {
      byId("dev-trial").innerHTML = await tryOut(reported);
      // A maker who is editing a filter is reading its explanation.
      if (history.state?.scrolled) byId("dev").scrollTop = history.state.scrolled;
      if (history.state) history.replaceState(null, "");
    },
    (error) => byId("dev-trial").replaceChildren(el("p", { class: "note error" }, error.message)),
  );
  let key;
  let kept = {};

  function show(moment) {
    kept.shown = moment;
    for (const chip of chips) Object.assign(chip, { hidden: !kept[chip.value], ariaPressed: String(chip.value === moment) });
    const { deeds, solved, isCounted } = kept[moment];
    byId("dev-no-deeds").hidden = deeds.length > 0;
    // Of a repeated deed, the last counts.
    const latest = new Map(deeds.map((deed) => [deed.id, deed]));
    byId("dev-deeds").replaceChildren(...[...latest.values()].slice(0, MOST_DEEDS).map(row));
    trials.offer({ moment, deeds, solved, isCounted });
    try {
      sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {
      // They then last only until the next reload.
    }
  }

  for (const chip of chips) chip.addEventListener("click", () => show(chip.value));
  addEventListener("hosted-play", ({ detail: id }) => {
    key = `dev-deeds:${id}`;
    kept = JSON.parse(sessionStorage.getItem(key)) ?? {};
    if (kept.shown) show(kept.shown);
  });
  addEventListener("hosted-deeds", ({ detail: { moment, ...reported } }) => {
    kept[moment] = reported;
    show(moment);
  });
}

function row({ id, value, textRepresentation: text, persist }) {
  return el(
    "div",
    {},
    el("dt", {}, el("code", {}, id.slice(0, 100))),
    el("dd", {}, persist && el("span", { class: "tag" }, "persist"), text && el("span", { class: "aside" }, text.slice(0, 200)), asText(value).slice(0, 200)),
  );
}
