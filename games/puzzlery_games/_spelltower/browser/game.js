import { play, throwConfetti } from "../shared/effects.js";
import { findLetter, watchKeys, watchText } from "../shared/typing.js";
import { createPreview, createScoreboard } from "./panels.js";
import { findFault, forecast, places, readTiles } from "./rules.js";
import { Selection } from "./selection.js";
import { createTower } from "./tower.js";
import { watchTracing } from "./tracing.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function mount(root, host) {
  const { el, t } = host;
  const playing = new AbortController();
  const alphabet = Object.keys(host.view.values);
  // Keys pressed while a move is on its way are meant for the tower that it leaves.
  const backlog = [];
  let sending = false;
  let selection, settling;

  const inTurn =
    (action) =>
    (...details) => {
      if (sending) backlog.push(() => action(...details));
      else if (!host.complete) action(...details);
    };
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
  const thenInvite = (action) => () => {
    action();
    invite();
  };

  const tower = createTower(host);
  const scoreboard = createScoreboard(host, inTurn(finish));
  const preview = createPreview(host, thenInvite(actions.Escape), thenInvite(actions.Enter));
  const table = el(
    "div",
    { class: "spelltower" },
    field,
    tower.element,
    preview.element,
    scoreboard.element,
    scoreboard.list,
  );

  function show() {
    const { tiles, word, path } = selection;
    const fault = findFault(host.view, word, path);
    const outcome = forecast(tiles, path);
    tower.mark(path, fault ? [] : outcome.cleared);
    host.memory.set({ played: host.view.words.length, path: places(path) });
    return preview.draw(selection, fault, outcome);
  }

  function tell() {
    host.announce(show());
    if (selection.last) tower.reveal(selection.last);
  }

  function write(word) {
    selection.write(word);
    tell();
  }

  function type(character) {
    const letter = alphabet[findLetter(alphabet, character)];
    if (letter) write(selection.word + letter);
  }

  function erase() {
    write(selection.word.slice(0, -1));
  }

  function tap(tile) {
    if (!tile?.letter) return;
    if (tile === selection.last) return selection.path.length > 1 ? submit() : write("");
    selection.pick(tile);
    tell();
  }

  function refuse(code, message) {
    if (code !== "too-short") selection.write("");
    if (!host.complete) show();
    play(preview.element, "shake");
    host.toast(message);
  }

  function submit() {
    const { word, path, last } = selection;
    if (!word) return;
    const fault = findFault(host.view, word, path);
    if (fault) return refuse(fault, t(`refused.${fault}`, { count: host.view.shortestWord }));
    send({ path: places(path) }, ({ view, result }) => {
      draw(view, { ...result, origin: last });
      scoreboard.bump();
      const points = t("said.worth", { count: result.points });
      const left = selection.tiles.length;
      host.announce(t("said.played", { word, points, total: view.points, left }));
    });
  }

  function finish() {
    send({ done: true }, ({ view }) => draw(view));
  }

  async function send(move, showReply) {
    table.ariaBusy = sending = true;
    try {
      showReply(await host.move(move));
    } catch (error) {
      if (!error.code) throw error;
      refuse(error.code, error.message);
    } finally {
      table.ariaBusy = sending = false;
      while (backlog.length && !sending && !host.complete) backlog.shift()();
    }
  }

  function draw(view, result) {
    selection = new Selection(readTiles(view));
    settling = tower.draw(selection.tiles, result);
    scoreboard.draw(view, selection.tiles.length);
    show();
    if (!host.complete) return;
    playing.abort();
    field.disabled = true;
    preview.end(view, selection.tiles.length);
    table.classList.add("over");
    if (view.cleared) tower.board.append(el("p", { class: "trophy", "aria-hidden": "true" }, "★"));
  }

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
      tower.walk(...(walking ? ARROWS[key] : [0, 0]));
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

  function resume({ played, path }) {
    if (host.complete || played !== host.view.words.length) return;
    selection.trace(path.map(([y, x]) => tower.tileAt({ x, y })));
    show();
  }

  async function celebrate() {
    if (host.view.cleared) await Promise.all([settling, throwConfetti(host, table)]);
  }

  const { signal } = playing;
  const open = () => (sending ? null : selection);
  watchTracing(tower, { selection: open, show, tap: inTurn(tap), submit }, signal);
  watchText(field, inTurn(type));
  watchKeys(field, actions, focus, signal);
  table.addEventListener("keydown", steer, { signal });
  root.append(table, ...scoreboard.dialogs);
  const remembered = host.memory.get();
  draw(host.view);
  if (remembered) resume(remembered);
  invite();
  return { update: (view) => draw(view), celebrate };
}
