// The play page: starts or resumes a play, and is the host that its game talks to.

import { asPlayer, call, persist } from "./api.js";
import { stored } from "./dom.js";
import { drawHelp } from "./help.js";
import { basicHost } from "./host.js";
import { hideToast, onWait as showWait, showHelp, toast } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Pauses, readyToPlay } from "./pause.js";
import { confirmHint, offerWarmUp } from "./play-questions.js";
import { showResults } from "./results.js";
import { clock, embedded, t } from "./text.js";
import { insist, isOutOfDate } from "./trouble.js";
import { Tutorial } from "./tutorial.js";

const LONGEST_CELEBRATION_MS = 4_000;
const LARGEST_DRIFT_SECONDS = 3;

const setup = embedded("setup");
const byId = (id) => document.getElementById(id);

let play, fetchedAt, outbox, game, tutorial, pauses, teamwork, hasEnded;

const host = {
  ...basicHost(setup),
  toast,
  move,
  confirmHint,
  puzzle: setup.about,
  preferences: stored(`preferences:${setup.game}`),
  get view() {
    return play.view;
  },
  get match() {
    if (!play.match) return null;
    const { seat, turn, players, abandoned, ending, winner } = play.match;
    return { seat, turn, abandoned, ending, winner, names: players.map((player) => player?.name ?? null) };
  },
  get teammates() {
    return play.team ? teamwork.teammatesIn(play.team) : null;
  },
  showCursor() {},
  get complete() {
    return play.status === "complete";
  },
  seconds: () => play.seconds + (host.complete || play.paused ? 0 : (Date.now() - fetchedAt) / 1000),
  review: () => persist(() => call("GET", `/api/v1/plays/${play.id}/review`), onWait),
};

function onWait(waiting) {
  showWait(waiting, t(outbox?.isEmpty === false ? "play.offline" : "play.waiting"));
}

const startClock = () => call("POST", `/api/v1/puzzles/${setup.puzzle}/play`);
const lookAtPlay = () => insist(() => call("GET", `/api/v1/plays/${play.id}`), onWait);

// In a team, the others' moves can arrive before a reply that was made without them.
const isBehind = ({ team }) => Boolean(team) && team.moves < play.team.moves;

async function fetchPlay(request = lookAtPlay) {
  const latest = await request();
  // Another tab has signed in or out, so this is another player's play.
  if (play && latest.id !== play.id) location.reload();
  const isStale = play && (latest.moves < outbox.index || isBehind(latest) || (host.complete && latest.status === "playing"));
  if (!isStale) [play, fetchedAt] = [latest, Date.now()];
  if (outbox) outbox.index = Math.max(outbox.index, play.moves);
}

async function move(made, options) {
  try {
    const reply = await outbox.send(made, options);
    const { view, status, match, team } = isBehind(reply) ? play : reply;
    play = { ...play, seconds: host.seconds(), paused: false, view, status, match, team };
    fetchedAt = Date.now();
    if (pauses && !host.complete && Math.abs(reply.seconds - play.seconds) > LARGEST_DRIFT_SECONDS) setClockRight();
    // After the game has had its turn to draw this reply.
    if (host.complete) setTimeout(finish);
    else tutorial.reach();
    return { ...reply, view, status };
  } catch (error) {
    if (isOutOfDate(error)) {
      await catchUp();
      const message = t(play.match?.ending ? "match.abandoned" : "play.elsewhere");
      Object.assign(error, { code: "conflict", message });
    } else if (error.code === "not-your-turn") {
      error.message = t("match.wait");
    } else if (`refused.${error.code}` in setup.text) {
      error.message = host.t(`refused.${error.code}`, made);
    }
    throw error;
  }
}

// The move was slow to arrive, or another device had paused the play. A failure can wait for the next move.
async function setClockRight() {
  const latest = await call("GET", `/api/v1/plays/${play.id}`).catch(() => null);
  if (latest && !host.complete && !play.paused) [play, fetchedAt] = [{ ...play, seconds: latest.seconds }, Date.now()];
}

function onStopped({ status, paused, seconds }) {
  if (status === "playing") play = { ...play, paused, seconds };
  else if (outbox.isEmpty && !host.complete) catchUp().catch(fail);
}

async function catchUp(request) {
  const progress = () => `${outbox.index} ${play.match?.players[1]?.id} ${play.team?.moves} ${play.status}`;
  const before = progress();
  await fetchPlay(request);
  if (progress() === before) return;
  game.update(play.view);
  if (host.complete) await showEnd();
  else tutorial.reach();
}

function onTeamNews({ view, status, team }) {
  if (host.complete || isBehind({ team })) return;
  const hasMoved = team.moves > play.team.moves;
  play = { ...play, seconds: host.seconds(), view: hasMoved ? view : play.view, status, team };
  fetchedAt = Date.now();
  if (hasMoved) game.update(play.view);
  else game.updateTeammates?.();
  if (host.complete) finish();
}

async function finish() {
  // A complaint about an earlier move must not stand over the result.
  hideToast();
  pauses?.end();
  const patience = new Promise((enough) => setTimeout(enough, LONGEST_CELEBRATION_MS));
  await Promise.allSettled([Promise.race([game.celebrate?.(), patience]), fetchPlay()]);
  await showEnd();
}

async function showEnd() {
  if (hasEnded) return;
  hasEnded = true;
  pauses?.end();
  tutorial.close();
  teamwork?.end(play.team);
  if (play.match) await (await import("./match-ending.js")).showEnding(play, { toast, onWait });
  else await insist(() => showResults(play.id, { toast, onWait }), onWait);
  // The game cannot tell from its view that a match was resigned.
  byId("game").inert = Boolean(play.match) && play.match.ending !== "played";
  if (!game.review || byId("game").inert) return;
  byId("review").hidden = false;
  await game.review(byId("review"));
}

async function start() {
  const module = import(setup.module);
  await drawHelp(setup);
  await offerWarmUp(setup.game);
  // The clock starts with the play, so first-time help comes before it.
  const seenHelp = stored(`help:${setup.helpKey}`);
  if (setup.helpIsDue && !seenHelp.get()) await showHelp();
  seenHelp.set(true);
  const { mount } = await module;
  await readyToPlay(setup.pausedAt);
  await fetchPlay(() => insist(setup.started ? startClock : () => asPlayer(startClock), onWait));
  dispatchEvent(new CustomEvent("play-opened", { detail: play.id }));
  outbox = new Outbox(play, onWait);
  if (!outbox.isEmpty) {
    await outbox.flush();
    await fetchPlay();
  }
  if (play.team) {
    teamwork = await import("./team.js");
    host.showCursor = teamwork.cursorSender(play.id);
  }
  host.memory = stored(`memory:${play.id}`);
  tutorial = new Tutorial(play, setup.game);
  if (play.moves) tutorial.reach();
  game = mount(byId("game"), host);

  const tick = () => (byId("clock").textContent = clock(host.seconds() + (host.complete ? 0.5 : 0)));
  tick();
  setInterval(tick, 250);
  if (!play.match && !play.team) pauses = new Pauses({ latest: () => play, outbox, flush: () => game.flush?.(), onStopped, onWait, resume: () => catchUp(startClock) });
  document.addEventListener("visibilitychange", () => {
    // A paused page catches up as it resumes.
    const isCovered = byId("play").classList.contains("covered");
    if (!document.hidden && !isCovered && outbox.isEmpty && !host.complete) catchUp().catch(fail);
  });
  if (host.complete) {
    await showEnd();
  } else if (play.team) {
    await teamwork.follow({ latest: () => play, outbox, flush: () => game.flush?.(), onNews: onTeamNews, toast, onWait, memory: stored(`invited:${play.id}`) });
  } else if (play.match) {
    const [{ follow }, { offerResignation }] = await Promise.all([import("./match.js"), import("./match-ending.js")]);
    offerResignation({ latest: () => play, catchUp, onWait });
    await follow({ latest: () => play, outbox, catchUp, toast, onWait, memory: stored(`invited:${play.id}`) });
  }
}

function fail(error) {
  showWait(true, error.message);
  if (error.status === undefined) throw error;
}

start().catch(fail);
