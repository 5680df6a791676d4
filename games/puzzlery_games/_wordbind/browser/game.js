import { play, throwConfetti } from "../shared/effects.js";
import { findLetter, watchKeys, watchText } from "../shared/typing.js";
import { createBoard } from "./board.js";
import { EMPTY, findFault, fits, withLetter, withoutLast } from "./draft.js";
import { createFinish } from "./finish.js";
import { createList } from "./list.js";
import { createMeter, TOP_RANK } from "./meter.js";

/** @typedef {import("./types.js").View} View @typedef {import("./types.js").Result} Result */

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const HINT_KEY = "?";

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  const playing = new AbortController();
  let draft = host.memory.get() ?? EMPTY;

  const field = el("input", {
    class: "visually-hidden",
    "aria-label": t("field", { words: host.view.rows.join(" ") }),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const focus = () => field.focus({ preventScroll: true });
  const meter = createMeter(host);
  const list = createList(host);
  const board = createBoard(host, tap);
  const finish = createFinish(host, () => send({ done: true }));
  const line = el("p", { class: "draft", "data-part": "draft" });
  const hint = el("button", { class: "button hint", "aria-keyshortcuts": HINT_KEY, onclick: askForHint }, t("hint"));
  hint.hidden = Boolean(host.view.noHints);
  const controls = el(
    "div",
    { class: "controls" },
    hint,
    el("button", { class: "button erase", "aria-label": t("erase"), onclick: erase }, "⌫"),
    el("button", { class: "button primary enter", onclick: submit }, t("enter")),
  );
  // A clicked button must not take the focus, or the next Enter would press it again.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const table = el(
    "div",
    { class: "wordbind" },
    field,
    el("div", { class: "standing" }, meter.element, finish.button),
    list.element,
    el("div", { class: "bench", onmousedown }, line, board.element, controls),
  );

  /** @param {import("./types.js").Draft} next */
  function write(next) {
    draft = next;
    host.memory.set(draft);
    board.draw(draft.path);
    const { word, path } = draft;
    if (!word) return line.replaceChildren(el("small", {}, t("prompt")));
    const fault = findFault(host.view, draft);
    line.replaceChildren(el("b", {}, word.slice(0, path.length), el("s", {}, word.slice(path.length))));
    if (!fault) line.append(el("span", { class: "worth" }, `+${word.length ** 2}`));
  }

  /** @param {string} letter @param {number} tile */
  function tap(letter, tile) {
    const next = withLetter(host.view, draft, letter, tile);
    if (!fits(next)) return refuse(t("refused.out-of-order"));
    write(next);
    host.announce(next.word);
  }

  /** A letter that does not fit is kept, or fast typing would enter some other word. @param {string} character */
  function type(character) {
    if (character === HINT_KEY) return void askForHint();
    const letter = ALPHABET[findLetter(ALPHABET, character)];
    if (!letter) return;
    write(withLetter(host.view, draft, letter));
    if (!fits(draft)) host.announce(t("refused.out-of-order"));
  }

  function erase() {
    write(withoutLast(draft));
    host.announce(draft.word || t("said.empty"));
  }

  /** @param {string} message */
  function refuse(message) {
    play(line, "shake");
    host.toast(message);
  }

  /** The result, or nothing after a refusal. @param {object} move */
  async function send(move) {
    try {
      const { result, view } = await host.move(move);
      update(view);
      return result;
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      refuse(error.message);
    }
  }

  async function submit() {
    const { word, path } = draft;
    if (!word) return;
    const fault = findFault(host.view, draft);
    // The line is cleared at once, so that the next word can be typed while this one is judged.
    write(EMPTY);
    if (fault === "repeat") list.point(word);
    if (fault) return refuse(t(fault === "too-short" ? "short" : `refused.${fault}`, { count: host.view.shortestWord }));
    const result = await send({ word });
    if (result) cheer(result, path);
  }

  /** @param {Result} result @param {number[]} path */
  function cheer({ word, points, extra, newRank }, path) {
    list.point(word);
    meter.cheer(Boolean(newRank));
    for (const [step, tile] of [...new Set(path)].entries()) {
      board.tiles[tile].style.setProperty("--step", String(step));
      play(board.tiles[tile], "hop");
    }
    const promotion = newRank ? t("said.rank", { rank: t(`rank.${newRank}`) }) : "";
    if (!draft.word) {
      const news = promotion || t(extra ? "cheer.extra" : "cheer", { word: word.toUpperCase() });
      line.replaceChildren(el("span", { class: "cheer" }, news), el("span", { class: "worth" }, `+${points}`));
    }
    const found = t(extra ? "said.extra" : "said.found", { word, count: points });
    host.announce(`${found} ${promotion} ${meter.describeNext(host.view)}`);
    if (newRank) throwConfetti(host, table);
    if (newRank === TOP_RANK && !host.complete) finish.ask();
  }

  async function askForHint() {
    if (host.view.hints === 0 && !host.view.noHints && !(await host.confirmHint())) return;
    const result = await send({ hint: true });
    if (!result) return;
    const { start, length } = result.hint;
    list.point(start.padEnd(length, "·"));
    host.announce(t("said.hint", { length, letters: [...start].join(" ") }));
  }

  /** @param {View} view */
  function update(view) {
    meter.draw(view);
    list.draw(view);
    finish.draw(view);
    table.dataset.rank = String(view.rank);
    write(host.complete ? EMPTY : draft);
    if (!host.complete) return;
    playing.abort();
    field.disabled = controls.hidden = line.hidden = true;
  }

  /** The results scroll the list out of sight, so the missed words are repeated under them. @param {HTMLElement} card */
  function review(card) {
    const [longest, ...rest] = (host.view.missed ?? []).toReversed();
    card.append(el("h2", {}, t(longest ? "missed" : "missed.none")));
    if (longest) card.append(el("p", { class: "wordbind-missed", lang: "en" }, el("b", {}, longest), " ", rest.join(" ")));
  }

  watchText(field, type);
  const actions = { Enter: submit, Backspace: erase, Delete: erase, Escape: () => write(EMPTY) };
  watchKeys(field, actions, focus, playing.signal);
  root.append(table, finish.dialog);
  update(host.view);
  // A focused field would raise a phone's own keyboard.
  if (matchMedia("(pointer: fine)").matches) focus();
  return { update, review };
}
