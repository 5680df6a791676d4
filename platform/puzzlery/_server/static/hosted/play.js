// The play page of a hosted game: the host's side of Puzzmo's SDK protocol.

import { asPlayer, call, persist } from "../api.js";
import { showGate } from "../gate.js";
import { el, stored } from "../dom.js";
import { onWait, showHelp, showProblem, toast } from "../notices.js";
import { showResults } from "../results.js";
import { clock, embedded, t } from "../text.js";
import { Tutorial } from "../tutorial.js";
import { bootstrap } from "./bootstrap.js";
import { announce, openFrame } from "./frame.js";
import { showKeyboard } from "./keyboard.js";
import { Latest } from "./latest.js";
import { expect, readBoard, readDeeds, readReport } from "./messages.js";
import { Saves } from "./saves.js";
import { Settings } from "./settings.js";
import { theme } from "./theme.js";

// After its page has loaded; and in all, for one that never does.
const BOOT_MS = 10_000;
const LOAD_MS = 60_000;
const LONGEST_CELEBRATION_MS = 6_000;
// A board takes a play's best checkpoint, which need not be its last.
const MOST_CHECKPOINTS_KEPT = 100;

const setup = embedded("setup");
const byId = (id) => document.getElementById(id);
const sound = stored("sound");
const isComplete = () => play.status === "complete";
const isOver = () => Boolean(completing) || isComplete();

let play, frame, saves, settings, tutorial, checkpoints, completing, revealing, bootTimer;
let isStarted = false;
let isPaused = false;
let lastFault = "";
let extras = [];

const handlers = {
  READY(message) {
    isStarted = isPaused = false;
    const contract = message?.runtimeContract;
    frame.send("READY_DATA", bootstrap({ setup, play, board: saves.board, settings: settings.values, contract }));
  },
  READY_GAME_LOADED() {
    if (isStarted) return;
    isStarted = true;
    byId("waiting").hidden = true;
    byId("pause").disabled = false;
    frame.send("SOUND_ENABLED", { enabled: byId("sound").checked });
    frame.send("START_GAME");
    if (!isComplete()) frame.focus();
    followAttention();
  },
  UPLOAD_NEW_GAME_STATE({ id, input }) {
    expect(String(id) === String(play.id), "it is for another play");
    const board = readBoard(input, saves.board);
    // The SDK starts its clock again when a finished play is reopened.
    saves.save(isOver() ? { ...saves.board, state: board.state } : board);
  },
  GAME_COMPLETED(message) {
    expect(String(message.id) === String(play.id), "it is for another play");
    if (isOver()) return;
    const board = readBoard(message.input, saves.board);
    const report = readReport(message, board);
    saves.save(board);
    showSavedTime();
    completing = complete(report);
    setTimeout(reveal, LONGEST_CELEBRATION_MS);
  },
  SHOW_GAME_COMPLETE_SCREEN(message) {
    extras = Array.isArray(message?.results) ? message.results.slice(0, 20) : [];
    reveal();
  },
  HIT_CHECKPOINT({ augConfig, checkpointConfig }) {
    const deeds = readDeeds(augConfig?.deeds);
    const isForBoards = Boolean(checkpointConfig?.process?.includes?.("leaderboards"));
    const isAfter = isOver();
    announce("hosted-deeds", { moment: isAfter ? "after" : "during", deeds, isCounted: !isAfter || isForBoards });
    if (!isAfter || isForBoards) checkpoints[isAfter ? "after" : "during"].offer(deeds);
  },
  TIMER_TICK({ display: [elapsed, penalty] }) {
    if (isOver()) return;
    // The SDK writes a bonus of five seconds as 59:55, so a bonus is taken from the last save.
    const added = saves.board.penalty < 0 ? `−${clock(Math.round(-saves.board.penalty))}` : `+${String(penalty ?? "").replace(/^\+/, "")}`;
    byId("clock").textContent = `${elapsed}${/[1-9]/.test(added) ? ` ${added}` : ""}`.slice(0, 20);
  },
  // So that a reload does not wind the clock back to the last move.
  TIMER_SYNC(seconds) {
    if (seconds > saves.board.seconds && !isOver()) saves.tick(readBoard({ elapsedTimeSecs: seconds }, saves.board));
  },
  INITIALIZE_SETTINGS: (message) => settings.describe(message),
  UPDATE_SETTINGS_FROM_EMBED: (message) => settings.choose(message.settings),
  KEYBOARD_UPDATE_CONFIG: (config) => showKeyboard(config, (key) => frame.send("KEYBOARD_KEY_PRESS", { key })),
  PUZZLERY_FAULT({ text }) {
    lastFault = String(text).slice(0, 200);
  },
};

function showSavedTime() {
  byId("clock").textContent = clock(Math.round(saves.board.seconds) + Math.round(saves.board.penalty));
}

async function complete(report) {
  announce("hosted-deeds", { moment: "completion", ...report, isCounted: true });
  try {
    await saves.complete(report);
    play.status = "complete";
    tutorial.close();
  } catch (error) {
    completing = null;
    showProblem(t("hosted.refused", { fault: error.detail ?? error.message }));
  }
}

async function reveal() {
  await completing;
  if (isComplete()) await (revealing ??= drawResults().catch(fail));
}

const withoutMarks = (markdown) => String(markdown ?? "").slice(0, 500).replace(/\*+|__|`|^#+ /gm, "");

async function drawResults(options) {
  byId("pause").hidden = true;
  await showResults(play.id, { toast, onWait, ...options });
  const lines = extras.map((each) => ({ md: withoutMarks(each?.text), augmentation: `${each?.display}: ${each?.value}` })[each?.type]);
  const paragraphs = lines.filter((line) => typeof line === "string").map((line) => el("p", {}, line.slice(0, 500)));
  byId("results").querySelector("h2").after(...paragraphs);
}

async function postAfterwards(deeds) {
  await completing;
  const { leaderboards } = await persist(() => call("POST", `/api/v1/plays/${play.id}/checkpoints`, { deeds }), onWait);
  if (!leaderboards.length || !revealing) return;
  await revealing;
  await drawResults({ quietly: true });
}

/** The game runs only while the player can see it. */
function followAttention() {
  const isCovered = !byId("paused").hidden;
  const isAway = document.hidden || isCovered || Boolean(document.querySelector("dialog[open]"));
  frame?.cover(isCovered);
  if (!isStarted || isAway === isPaused) return;
  isPaused = isAway;
  frame.send(isAway ? "PAUSE_GAME" : "RESUME_GAME");
  if (!isAway && !isComplete()) frame.focus();
}

function awaitBoot(patience) {
  clearTimeout(bootTimer);
  bootTimer = setTimeout(() => isStarted || giveUp(`${t("hosted.silent")} ${lastFault}`), patience);
}

function giveUp(reason) {
  byId("waiting").hidden = byId("reload").hidden = false;
  byId("waiting").querySelector("p").textContent = reason;
}

function fail(error) {
  showProblem(error.status === 409 ? t("play.elsewhere") : error.message);
  if (error.status === 409) location.reload();
  if (error.status === undefined) throw error;
}

function listen() {
  const tellSettings = () => frame.send("SETTINGS_UPDATE", { theme: theme(), ...settings.values });
  const chosen = new Latest((settings) => persist(() => call("PUT", `/api/v1/me/settings/${setup.game}`, { settings })), fail);
  settings = new Settings(play, { keep: (values) => chosen.offer(values), tell: () => frame.send("SETTINGS_UPDATE", settings.values) });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tellSettings);
  byId("show-settings").addEventListener("click", () => {
    byId("controls").replaceChildren(...settings.controls());
    byId("settings").showModal();
  });
  byId("sound").checked = Boolean(sound.get());
  byId("sound").addEventListener("change", ({ target }) => {
    sound.set(target.checked);
    frame.send("SOUND_ENABLED", { enabled: target.checked });
  });
  byId("pause").addEventListener("click", () => {
    byId("paused").hidden = !byId("paused").hidden;
    byId("resume").focus();
  });
  byId("resume").addEventListener("click", () => (byId("paused").hidden = true));
  document.addEventListener("visibilitychange", followAttention);
  const watcher = new MutationObserver(followAttention);
  for (const id of ["paused", "settings", "help"]) watcher.observe(byId(id), { attributes: true });
}

async function start() {
  const seenHelp = stored(`help:${setup.helpKey}`);
  if (setup.hasHelp && !setup.started && !seenHelp.get()) await showHelp();
  seenHelp.set(true);
  const begin = () => call("POST", `/api/v1/puzzles/${setup.puzzle}/play`);
  play = await persist(setup.started ? begin : () => asPlayer(begin), onWait);
  if (!play.body) return giveUp(t("hosted.empty"));
  announce("hosted-play", play.id);
  saves = new Saves(play, { onWait, onFailure: fail });
  tutorial = new Tutorial(play, setup.game);
  checkpoints = { during: new Latest((deeds) => tutorial.reach(deeds), fail), after: new Latest(postAfterwards, fail, { earlier: MOST_CHECKPOINTS_KEPT }) };
  if (saves.unsentReport) await complete(saves.unsentReport);
  showSavedTime();
  listen();
  awaitBoot(LOAD_MS);
  frame = openFrame({
    src: setup.page,
    title: setup.name,
    handlers,
    onLoad: () => awaitBoot(BOOT_MS),
    onNonsense: (fault) => toast(t("hosted.nonsense", { fault })),
  });
  // A game that reopens finished may never ask for its results.
  await reveal();
}

byId("reload").addEventListener("click", () => location.reload());
start().catch((error) => showGate(error) || fail(error));
