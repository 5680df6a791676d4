import { drawChart, drawHeadline, drawTable } from "./advice.js";
import { askLatest, showFault } from "./asking.js";
import { createBoxes, createGuesses } from "./clues.js";
import { createListField, drawComparison, fold } from "./lists.js";

const STRATEGIES = ["elimination", "entropy", "lookahead", "frequency"];
const [SHORTEST, USUAL, LONGEST] = [2, 5, 8];

const noLetters = () => ({ greens: [], yellows: [], greys: "" });
const hasLetters = (letters) => Object.values(letters).flat().some(Boolean);

export function mount(root, host) {
  const { el, t } = host;
  const saved = { guesses: [], letters: noLetters(), answers: "", allowed: "", ...host.memory.get() };
  let length;

  const guesses = createGuesses(host, saved.guesses, refresh);
  const boxes = createBoxes(host, saved.letters, refresh);
  const answers = createListField(host, "answers", saved.answers, refresh);
  const allowed = createListField(host, "allowed", saved.allowed, refresh);
  const parts = [guesses.element, ...boxes.parts, answers.element, allowed.element];
  const strategy = el(
    "select",
    { onchange: refresh, "aria-describedby": "strategy-about" },
    STRATEGIES.map((value) =>
      el("option", { value, selected: value === saved.strategy }, t(`strategy.${value}`)),
    ),
  );
  const aboutStrategy = el("p", { id: "strategy-about", class: "aside" });
  const hard = el("input", { type: "checkbox", checked: saved.hard, onchange: refresh });
  const headline = el("div", { class: "card headline", role: "status" }, el("h2", {}, t("thinking")));
  const rankings = el("div", { class: "rankings" });
  const advice = el("div", { class: "advice stack" }, headline, rankings);

  const ask = askLatest(host, "assistant", advice, {
    onReply(reply) {
      showFault(parts);
      headline.dataset.kind = reply.headline.kind;
      headline.replaceChildren(...drawHeadline(host, reply, guesses.add));
      rankings.replaceChildren(
        ...["possible", "informative"].map((name) =>
          drawTable(host, name, reply[name], strategy.value, guesses.add),
        ),
        drawChart(host, reply.letters),
      );
    },
    onRefusal(error) {
      const title = t(showFault(parts, error) ? "headline.fault" : "headline.failed");
      headline.dataset.kind = "none";
      headline.replaceChildren(el("h2", {}, title), el("p", {}, error.message));
      rankings.replaceChildren();
    },
  });

  function resize(letters) {
    length = letters;
    guesses.resize(length);
    boxes.resize(length);
  }

  function refresh() {
    const [ownAnswers, ownAllowed] = [answers.words(), allowed.words()];
    const first = [...fold(ownAnswers[0] ?? "")].length;
    const wanted = first >= SHORTEST && first <= LONGEST ? first : USUAL;
    if (wanted !== length) resize(wanted);
    const settings = { strategy: strategy.value, hard: hard.checked };
    aboutStrategy.textContent = t(`strategy.${strategy.value}.about`);
    host.memory.set({ ...saved, ...settings, answers: answers.text(), allowed: allowed.text() });
    ask({
      ...settings,
      ...boxes.current(),
      guesses: guesses.current(),
      answers: ownAnswers.length ? ownAnswers : null,
      allowed: ownAllowed.length ? ownAllowed : null,
    });
  }

  function reset() {
    saved.guesses.length = 0;
    Object.assign(saved.letters, noLetters());
    resize(length);
    refresh();
  }

  const clues = el(
    "section",
    { class: "card stack clues" },
    el(
      "header",
      {},
      el("h2", {}, t("clues")),
      el("button", { class: "button small", onclick: reset }, t("reset")),
    ),
    guesses.element,
    // Folded on a phone, where it would push the advice off the screen.
    el(
      "details",
      { class: "by-letter", open: hasLetters(saved.letters) || matchMedia("(width >= 50rem)").matches },
      el("summary", {}, t("by-letter")),
      boxes.parts,
    ),
  );
  const settings = el(
    "section",
    { class: "card stack settings" },
    el("div", {}, el("label", { class: "field" }, t("strategy"), strategy), aboutStrategy),
    el("label", { class: "switch" }, hard, t("hard")),
    el(
      "details",
      { open: Boolean(saved.answers || saved.allowed) },
      el("summary", {}, t("lists")),
      el(
        "div",
        { class: "stack" },
        el("p", { class: "aside" }, t("lists.about")),
        answers.element,
        allowed.element,
      ),
    ),
  );
  root.append(el("div", { class: "assistant" }, clues, advice, settings, drawComparison(host)));
  refresh();
}
