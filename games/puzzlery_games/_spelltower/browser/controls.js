// Making a word on a tower by pointer or keyboard, and sending it. Cube Clear uses this too.

import { findLetter, watchKeys, watchText } from "../shared/typing.js";
import { findFault, places } from "./rules.js";
import { Selection } from "./selection.js";
import { watchTracing } from "./tracing.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @typedef {{row: number, column: number, letter: string, rare: boolean}} Tile
 * @typedef {{tiles: Tile[], word: string, path: Tile[], paths: Tile[][], last?: Tile}} Picked
 * @typedef {ReturnType<typeof import("./tower.js").createTower>} Tower
 */

/**
 * @template {{rows: string[], shortestWord: number, words: {word: string}[]}} View
 * @template Result
 * @param {import("../shared/host-types.js").Host<View, Result, {played: number, path: number[][]}>} host
 * @param {HTMLElement} table It holds the whole game.
 * @param {Tower} tower
 * @param {object} game
 * @param {(picked: Picked) => string} game.show Draws the word being made, and returns it in words.
 * @param {(reply: {view: View, result: Result}, picked: Picked) => void} game.played
 * @param {() => void} game.refused
 */
export function createControls(host, table, tower, game) {
  const { el, t } = host;
  const playing = new AbortController();
  // Keys pressed while a move is on its way are meant for the tower that it leaves.
  /** @type {(() => void)[]} */
  const backlog = [];
  let sending = false;
  let selection = new Selection([]);

  /**
   * @template {unknown[]} Details
   * @param {(...details: Details) => void} action
   * @returns {(...details: Details) => void}
   */
  function inTurn(action) {
    return (...details) => {
      if (sending) backlog.push(() => action(...details));
      else if (!host.complete) action(...details);
    };
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    Enter: inTurn(submit),
    Backspace: inTurn(erase),
    Delete: inTurn(erase),
    Escape: inTurn(() => write("")),
  };

  const field = el("input", {
    class: "visually-hidden",
    "aria-label": t("field"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const focus = () => field.focus({ preventScroll: true });
  // A focused field raises a phone's own keyboard.
  const invite = () => matchMedia("(pointer: fine)").matches && focus();
  const thenInvite = (/** @type {() => void} */ action) => () => {
    action();
    invite();
  };

  function show() {
    host.memory.set({ played: host.view.words.length, path: places(selection.path) });
    return game.show(selection);
  }

  function tell() {
    host.announce(show());
    if (selection.last) tower.reveal(selection.last);
  }

  /** @param {string} word */
  function write(word) {
    selection.write(word);
    tell();
  }

  /** @param {string} character */
  function type(character) {
    const letter = ALPHABET[findLetter(ALPHABET, character)];
    if (letter) write(selection.word + letter);
  }

  function erase() {
    write(selection.word.slice(0, -1));
  }

  /** @param {Tile | undefined} tile */
  function tap(tile) {
    if (!tile?.letter) return;
    if (tile === selection.last) return selection.path.length > 1 ? submit() : write("");
    selection.pick(tile);
    tell();
  }

  /** @param {string} code @param {string} message */
  function refuse(code, message) {
    if (code !== "too-short") selection.write("");
    if (!host.complete) show();
    game.refused();
    host.toast(message);
  }

  function submit() {
    const picked = selection;
    const { word, path } = picked;
    if (!word) return;
    const fault = findFault(host.view, word, path);
    if (fault) return refuse(fault, t(`refused.${fault}`, { count: host.view.shortestWord }));
    send({ path: places(path) }, (reply) => game.played(reply, picked));
  }

  /** @param {boolean} isSending */
  function setSending(isSending) {
    sending = isSending;
    table.ariaBusy = String(isSending);
  }

  /** @param {object} move @param {(reply: {view: View, result: Result}) => void} showReply */
  async function send(move, showReply) {
    setSending(true);
    try {
      showReply(await host.move(move));
    } catch (error) {
      const { code, message } = /** @type {Error & {code?: string}} */ (error);
      if (!code) throw error;
      refuse(code, message);
    } finally {
      setSending(false);
      while (backlog.length && !sending && !host.complete) backlog.shift()?.();
    }
  }

  /** Starts a new word on these tiles, or takes no more input if the play is over. @param {Tile[]} tiles */
  function offer(tiles) {
    selection = new Selection(tiles);
    show();
    if (!host.complete) return;
    playing.abort();
    field.disabled = true;
    table.classList.add("over");
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    const walking = target === tower.grid;
    if (!walking && target !== field) return;
    if (key === "Tab" && selection.paths.length > 1 && !sending) {
      selection.turn(event.shiftKey ? -1 : 1);
      tell();
    } else if (key in ARROWS) {
      tower.grid.focus({ preventScroll: true, focusVisible: true });
      const [down, across] = walking ? ARROWS[key] : [0, 0];
      tower.walk(down, across);
    } else if (walking && key === " ") {
      if (!sending) tap(tower.tileAtCursor());
    } else if (walking && key in actions) {
      actions[key]();
    } else {
      return;
    }
    event.preventDefault();
    // The page-wide listener would move the focus off the tower.
    event.stopPropagation();
  }

  /** Calls `draw` for the first time, and brings back a word that a reload interrupted. @param {() => void} draw */
  function begin(draw) {
    const remembered = host.memory.get();
    draw();
    if (!host.complete && remembered?.played === host.view.words.length) {
      const path = remembered.path.map(([y, x]) => tower.tileAt({ x, y }));
      // After an undo on another device, as many words may have left other tiles.
      if (path.every(Boolean)) selection.trace(path);
      show();
    }
    invite();
  }

  const { signal } = playing;
  const open = () => (sending ? null : selection);
  watchTracing(tower, { selection: open, show, tap: inTurn(tap), submit }, signal);
  watchText(field, inTurn(type));
  watchKeys(field, actions, focus, signal);
  table.addEventListener("keydown", steer, { signal });
  const [clear, play] = [actions.Escape, actions.Enter].map(thenInvite);
  return { field, begin, offer, send, inTurn, thenInvite, clear, submit: play, signal };
}
