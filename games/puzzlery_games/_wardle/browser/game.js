import { pause, throwConfetti } from "../shared/effects.js";
import { createKeyboard } from "../shared/keyboard.js";
import { findLetter, watchKeys, watchText } from "../shared/typing.js";
import { createGrid } from "./grid.js";
import { createHint } from "./hint.js";
import { drawReview } from "./review.js";
import { describeGuess, MARKS } from "./tiles.js";

const KEYS = [[..."qwertyuiop"], [..."asdfghjkl"], ["Enter", ..."zxcvbnm", "Backspace"]];
const ALPHABET = KEYS.flat().filter((key) => key.length === 1);
const THINKING_MS = 700;

export function mount(root, host) {
  const { el, t } = host;
  const { rules } = host.view;
  const playing = new AbortController();
  // The row being typed in, which runs ahead of the view while a turn plays out.
  let { row, draft } = host.memory.get() ?? { row: 0, draft: "" };
  let turn = null;

  const player = createGrid(host, "player", t("player"));
  const computer = createGrid(
    host,
    "computer",
    t("computer"),
    el("small", {}, t(`option.level.${host.view.level}`)),
  );
  const actions = { Enter: submit, Backspace: erase };
  const keyboard = createKeyboard(host, KEYS, (key) => (actions[key] ?? type)(key));
  const hint = createHint(host, choose);
  const field = el("input", {
    class: "visually-hidden",
    "aria-label": t("field"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const status = el("p", { class: "status" });
  const race = el(
    "div",
    { class: "race" },
    field,
    el("div", { class: "grids", "data-part": "board" }, player.element, rules.computer ? computer.element : null),
    el("div", { class: "strip" }, status, hint.button),
    keyboard.element,
  );
  race.style.setProperty("--letters", rules.wordLength);
  race.style.setProperty("--rows", rules.guesses);
  race.style.setProperty("--grids", rules.computer ? 2 : 1);
  race.dataset.colours = rules.colours;
  hint.button.hidden = !rules.hints;

  const focus = () => field.focus({ preventScroll: true });
  // A focused field raises a phone's own keyboard.
  const invite = () => matchMedia("(pointer: fine)").matches && focus();

  function edit(word) {
    draft = word;
    host.memory.set({ row, draft });
    player.write(row, draft);
  }

  function type(character) {
    const letter = ALPHABET[findLetter(ALPHABET, character)];
    if (!letter || draft.length === rules.wordLength || row === rules.guesses) return;
    edit(draft + letter);
    player.type(row, draft);
  }

  function erase() {
    edit(draft.slice(0, -1));
  }

  function choose(word) {
    edit(word);
    invite();
  }

  function refuse(message) {
    if (!host.complete) player.play(row, "shake");
    host.toast(message);
  }

  function submit() {
    if (turn) return host.toast(t("wait"));
    if (draft.length < rules.wordLength) return refuse(t("refused.length", { count: rules.wordLength }));
    turn = playTurn(row, draft).finally(() => {
      turn = null;
      draw(host.view);
    });
  }

  async function playTurn(index, word) {
    [row, draft] = [index + 1, ""];
    player.point(row);
    setPhase("sending");
    try {
      await showTurn(index, (await host.move({ word })).view);
    } catch (error) {
      row = index;
      edit(word);
      if (!error.code) throw error;
      refuse(error.message);
    }
  }

  async function showTurn(index, view) {
    const [guess, reply] = [view.player[index], view.computer[index]];
    const said = [t("said.player", { marks: describeGuess(host, guess) })];
    setPhase("marking");
    await player.reveal(index, guess);
    markKeys([...view.player, ...view.computer.slice(0, index)]);
    if (reply) {
      setPhase("thinking");
      await pause(host, THINKING_MS);
      setPhase("typing");
      await computer.typeOut(index, reply.word);
      await computer.reveal(index, reply);
      said.push(t("said.computer", { word: reply.word, marks: describeGuess(host, reply) }));
    }
    host.announce([...said, statusText(view.winner ?? "ready")].join(" "));
  }

  function markKeys(guesses) {
    // A key's colour would pass a lie on, or tie a counted colour to the wrong letter.
    if (rules.colours !== "honest") return;
    const seen = new Set(
      guesses.flatMap(({ word, marks }) => marks.map((mark, place) => word[place] + mark)),
    );
    keyboard.mark((letter) => MARKS.findLast((mark) => seen.has(letter + mark)));
  }

  function statusText(phase) {
    const { target = "", player: guesses } = host.view;
    const twist = rules.hardMode ? "hard" : rules.colours;
    if (phase === "ready" && twist !== "honest") return t(`twist.${twist}`);
    const name = phase === "nobody" && !rules.computer ? "missed" : phase;
    return t(`status.${name}`, { target: target.toUpperCase(), count: guesses.length });
  }

  function setPhase(phase) {
    race.dataset.phase = phase;
    status.textContent = statusText(phase);
    hint.update(phase === "ready");
  }

  function draw(view) {
    if (view.winner || row !== view.player.length) [row, draft] = [view.player.length, ""];
    player.draw([...view.player, { word: draft }]);
    player.point(view.winner ? null : row);
    computer.draw(view.computer);
    markKeys([...view.player, ...view.computer]);
    setPhase(view.winner ?? "ready");
    if (!view.winner) return;
    player.expose(view.lies?.player);
    computer.expose(view.lies?.computer);
    playing.abort();
    keyboard.lock();
    field.disabled = hint.button.hidden = true;
  }

  async function celebrate() {
    await turn;
    if (host.view.winner !== "player") return;
    player.play(host.view.player.length - 1, "cheer");
    await throwConfetti(host, race);
  }

  const review = async (container) => drawReview(host, container, await host.review());

  watchText(field, type);
  watchKeys(field, actions, focus, playing.signal);
  root.append(race, hint.dialog);
  draw(host.view);
  invite();
  return {
    // A turn ends by drawing the latest view.
    update: (view) => turn ?? draw(view),
    celebrate,
    review: rules.colours === "honest" ? review : undefined,
  };
}
