// The play page: starts or resumes a play, and is the host that its game talks to.

import { call, ensurePlayer, persist } from "./api.js";
import { stored } from "./dom.js";
import { basicHost } from "./host.js";
import { onWait as showWait, showHelp, toast } from "./notices.js";
import { Outbox } from "./outbox.js";
import { showResults } from "./results.js";
import { clock, embedded, t } from "./text.js";
import { Tutorial } from "./tutorial.js";

const LONGEST_CELEBRATION_MS = 4_000;

const setup = embedded("setup");
const byId = (id) => document.getElementById(id);

let play, fetchedAt, outbox, game, tutorial;

const host = {
  ...basicHost(setup),
  toast,
  move,
  get view() {
    return play.view;
  },
  get match() {
    if (!play.match) return null;
    const { seat, turn, players, abandoned } = play.match;
    return { seat, turn, abandoned, names: players.map((player) => player?.name ?? null) };
  },
  get complete() {
    return play.status === "complete";
  },
  seconds: () => play.seconds + (host.complete ? 0 : (Date.now() - fetchedAt) / 1000),
  review: () => persist(() => call("GET", `/api/v1/plays/${play.id}/review`), onWait),
};

function onWait(waiting) {
  showWait(waiting, t(outbox?.isEmpty === false ? "play.offline" : "play.waiting"));
}

async function fetchPlay() {
  const latest = await persist(() => call("POST", `/api/v1/puzzles/${setup.puzzle}/play`), onWait);
  // Another tab has signed in or out, so this is another player's play.
  if (play && latest.id !== play.id) location.reload();
  if (!play || latest.moves >= outbox.index) [play, fetchedAt] = [latest, Date.now()];
  if (outbox) outbox.index = Math.max(outbox.index, play.moves);
}

async function move(made) {
  try {
    const reply = await outbox.send(made);
    play = { ...play, seconds: host.seconds(), view: reply.view, status: reply.status, match: reply.match };
    fetchedAt = Date.now();
    // After the game has had its turn to draw this reply.
    if (host.complete) setTimeout(finish);
    else tutorial.reach();
    return reply;
  } catch (error) {
    if (error.status === 409 && error.code !== "game-broken" && !host.complete) {
      await catchUp();
      const message = t(error.code === "abandoned" ? "match.abandoned" : "play.elsewhere");
      Object.assign(error, { code: "conflict", message });
    } else if (error.code === "not-your-turn") {
      error.message = t("match.wait");
    } else if (`refused.${error.code}` in setup.text) {
      error.message = host.t(`refused.${error.code}`, made);
    }
    throw error;
  }
}

async function catchUp() {
  const progress = () => `${outbox.index} ${play.match?.invitation} ${play.status}`;
  const before = progress();
  await fetchPlay();
  if (progress() === before) return;
  game.update(play.view);
  if (host.complete) await showEnd();
}

async function finish() {
  const patience = new Promise((enough) => setTimeout(enough, LONGEST_CELEBRATION_MS));
  await Promise.allSettled([Promise.race([game.celebrate?.(), patience]), fetchPlay()]);
  await showEnd();
}

async function showEnd() {
  if (!byId("results").hidden) return;
  tutorial.close();
  await showResults(play.id, { toast, onWait });
  if (!game.review || play.match?.abandoned || !byId("review").hidden) return;
  byId("review").hidden = false;
  await game.review(byId("review"));
}

async function start() {
  const module = import(setup.module);
  // The clock starts with the play, so first-time help comes before it.
  const seenHelp = stored(`help:${setup.helpKey}`);
  if ((!setup.started || setup.practice) && !seenHelp.get()) await showHelp();
  seenHelp.set(true);
  const { mount } = await module;
  if (!setup.started) await persist(ensurePlayer, onWait);
  await fetchPlay();
  outbox = new Outbox(play, onWait);
  if (!outbox.isEmpty) {
    await outbox.flush();
    await fetchPlay();
  }
  host.memory = stored(`memory:${play.id}`);
  tutorial = new Tutorial(play, setup.game);
  if (play.moves) tutorial.reach();
  game = mount(byId("game"), host);

  const tick = () => (byId("clock").textContent = clock(host.seconds() + (host.complete ? 0.5 : 0)));
  tick();
  setInterval(tick, 250);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && outbox.isEmpty && !host.complete) catchUp().catch(fail);
  });
  if (host.complete) {
    await showEnd();
  } else if (play.match) {
    const { follow } = await import("./match.js");
    await follow({ latest: () => play, outbox, catchUp, toast, onWait, memory: stored(`invited:${play.id}`) });
  }
}

function fail(error) {
  showWait(true, error.message);
  if (error.status === undefined) throw error;
}

start().catch(fail);
