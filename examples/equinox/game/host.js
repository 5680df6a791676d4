// All that a game says to its host, and its clock. Nothing here knows the game, so copy it freely.

const contract = document.querySelector("meta[name=runtime-contract]").content;
const send = (type, json = {}) =>
  parent.postMessage({ type, json, _: "p", __: "mp", private: true }, "*");
const asClock = (time) => `${Math.floor(time / 60)}:${`${Math.floor(time % 60)}`.padStart(2, "0")}`;

let play; // The host's record of this play, as it stood at boot.
let banked = 0; // Seconds played before the clock last started.
let startedAt = null;
let penalty = 0;
let completed = false;

const elapsed = () => banked + (startedAt === null ? 0 : (performance.now() - startedAt) / 1000);
const times = () => ({ elapsedTimeSecs: elapsed(), additionalTimeAddedSecs: penalty });

function runClock(running) {
  banked = elapsed();
  startedAt = running && !completed ? performance.now() : null;
  tick();
}

function tick() {
  // The last reading is rounded, as the time deed is.
  const seconds = completed ? Math.round(elapsed()) : elapsed();
  send("TIMER_TICK", { display: [asClock(seconds), penalty ? asClock(penalty) : ""] });
}

// The only place where the contracts differ.
function unpack(data) {
  if (contract === "1.1") return [data.session.gameplay, data.session.puzzle, data.game];
  const { gamePlayed } = data.startOrFindGameplay;
  return [gamePlayed, gamePlayed.puzzle, gamePlayed.puzzle.game];
}

/** `game` has `components`, its settings, and load, run, theme, settings and key to be called. */
export function connect(game) {
  const defaults = Object.fromEntries(game.components.map((one) => [one.name, one.defaultValue]));
  const handlers = {
    READY_DATA(data) {
      const [gameplay, puzzle, { slug }] = unpack(data);
      const settings = { ...defaults, ...data.userState?.gameSettings?.[slug] };
      play = gameplay;
      ({ elapsedTimeSecs: banked, additionalTimeAddedSecs: penalty, completed } = play);
      game.theme(data.theme);
      game.load({ puzzle: puzzle.puzzle, saved: play.boardState, completed });
      game.settings(settings);
      send("INITIALIZE_SETTINGS", { components: game.components, settings });
      send("READY_GAME_LOADED", { gameRuntimeContract: contract });
    },
    START_GAME: () => run(true),
    RESUME_GAME: () => run(true),
    PAUSE_GAME: () => run(false),
    SETTINGS_UPDATE({ theme, ...settings }) {
      if (theme) game.theme(theme);
      game.settings(settings);
    },
    KEYBOARD_KEY_PRESS: ({ key }) => game.key(key),
  };

  function run(running) {
    runClock(running);
    game.run(running);
  }

  addEventListener("message", ({ source, data }) => {
    if (source === parent) handlers[data?.type]?.(data.data ?? data.json);
  });
  setInterval(() => startedAt === null || tick(), 500);
  setInterval(() => startedAt === null || send("TIMER_SYNC", Math.floor(elapsed())), 10_000);
  send("READY", contract === "1.0" ? {} : { runtimeContract: contract });
}

export function addPenalty(seconds) {
  penalty += seconds;
  tick();
}

export function save(boardState) {
  const input = { boardState, ...times(), collabUserReferences: [] };
  send("UPLOAD_NEW_GAME_STATE", { id: play.id, input });
}

/** Before completion the deeds move a tutorial on. After it they go to `postCompletion` boards. */
export function checkpoint(checkpointName, deeds) {
  const process = completed ? ["leaderboards"] : [];
  send("HIT_CHECKPOINT", {
    checkpointName,
    gameplay: { inputStr: play.boardState, play: times() },
    checkpointConfig: { interruptible: false, complete: completed, process },
    augConfig: { deeds },
  });
}

/** Records the result at once. The player sees it at `showFinish`. */
export function complete(boardState, pointsAwarded, deeds) {
  completed = true;
  runClock(false);
  const time = Math.round(elapsed()) + Math.round(penalty);
  send("GAME_COMPLETED", {
    id: play.id,
    input: { boardState, ...times(), pointsAwarded, completed },
    config: { deeds: [...deeds, { id: "points", value: pointsAwarded }, { id: "time", value: time }] },
  });
}

export function showFinish(text) {
  send("SHOW_GAME_COMPLETE_SCREEN", { results: [{ type: "md", text }], showRetry: false });
}

/** The host draws it, on touch devices. A row is a string of keys, and no rows hides it. */
export function showKeyboard(layout, symbols = {}) {
  send("KEYBOARD_UPDATE_CONFIG", { layout, symbols, highlight: [], disabled: [], l: [], xl: [] });
}
