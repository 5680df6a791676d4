import { createRack } from "../shared/rack.js";
import { createAttempts } from "./attempts.js";

const HINT_KEY = "?";

export function mount(root, host) {
  const { el, t } = host;
  const { columns, start, par } = host.view;
  let justFound = null;

  const rack = createRack(host, {
    letters: columns,
    rows: host.memory.get()?.rows ?? start,
    onSlide,
    onEnter: () => offer(true),
    shortcuts: { [HINT_KEY]: askForHint },
  });
  const attempts = createAttempts(host, { onFound, onRefused: refuse });
  const tilesLeft = el("b", { class: "tiles-left" });
  const wordCount = el("b");
  const words = el("ul", { class: "words", tabindex: "0", "aria-label": t("found-words") });
  const clue = el("p", { class: "clue" });
  const button = el(
    "button",
    { class: "button small", "aria-keyshortcuts": HINT_KEY, onclick: askForHint },
    t("hint"),
    el("kbd", { "aria-hidden": "true" }, HINT_KEY),
  );
  const enter = el("button", { class: "button primary enter", onclick: () => offer(true) }, t("enter"));

  function onSlide(distance, cause) {
    if (distance > 0) {
      justFound = null;
      attempts.countSlide(distance);
      host.memory.set({ ...host.memory.get(), rows: rack.rows() });
    }
    // Every word counts against par, so a row passed on the way to another is never offered.
    if (cause === "last-letter") offer(false);
  }

  function offer(insisted) {
    const word = rack.word();
    if (!host.view.found.some((found) => found.word === word)) attempts.offer(word, insisted);
    // Enter straight after typing a word is habit, not a mistake.
    else if (insisted && word !== justFound) refuse(t("refused.repeat"));
  }

  function onFound({ result: { word, core }, view }) {
    justFound = word;
    update(view);
    words.scrollTo(0, 0);
    words.firstChild.dataset.effect = "arrive";
    if (!view.solved) rack.play("hop");
    const found = t(core ? "found.core" : "found.other", { word });
    host.announce(`${found} ${view.solved ? t("solved") : t("left", { count: countLeft(view) })}`);
  }

  function refuse(message) {
    rack.play("shake");
    host.toast(message);
  }

  async function askForHint() {
    if (host.view.hints === 0 && !host.view.noHints && !(await host.confirmHint())) return;
    try {
      const { view } = await host.move({ hint: true });
      update(view);
      host.announce(t("hint.spoken", { letters: [...view.hint].join(" ") }));
    } catch (error) {
      if (!error.code) throw error;
      refuse(error.message);
    }
  }

  function drawWord(word, kind) {
    const note = kind && el("span", { class: "visually-hidden" }, t(`word.${kind}`));
    return el("li", { class: kind }, word, note);
  }

  function update(view) {
    rack.mark((column, row, letter) => {
      const used = view.used[column][row];
      if (!view.solved && view.hint[column] === letter) return used ? "used-hinted" : "hinted";
      return used ? "used" : null;
    });
    tilesLeft.textContent = countLeft(view);
    wordCount.textContent = view.found.length;
    const missed = (view.core ?? []).filter((core) => view.found.every(({ word }) => word !== core));
    words.replaceChildren(
      ...view.found.map(({ word, core }) => drawWord(word, core ? "core" : null)).reverse(),
      ...missed.map((word) => drawWord(word, "missed")),
    );
    if (view.found.length === 0) words.append(el("li", { class: "prompt" }, t("prompt")));
    clue.textContent = view.hint && !view.solved ? view.hint.padEnd(columns.length, "·") : "";
    if (view.solved) {
      rack.spell(view.found.at(-1).word);
      rack.lock();
      controls.hidden = true;
    }
  }

  const figure = (value, key) => el("p", {}, value, " ", el("span", {}, t(key)));
  const figures = el(
    "div",
    { class: "figures" },
    figure(tilesLeft, "figure.tiles"),
    figure(wordCount, "figure.words"),
    figure(el("b", {}, String(par)), "figure.par"),
  );
  const hints = el("div", { class: "hints", hidden: host.view.noHints }, button);
  const controls = el("div", { class: "controls" }, hints, enter);
  root.append(el("div", { class: "layout" }, figures, rack.element, clue, words, controls));
  update(host.view);
  rack.invite();
  return { update, celebrate: rack.celebrate };
}

function countLeft(view) {
  return view.used.flat().filter((used) => !used).length;
}
