// Starts backfills, and follows their progress.

import { call, persist } from "../api.js";
import { agrees, confirmedCall, Declined } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";

const LOOK_EVERY_MS = 500;
const HINTS = {
  leaderboards:
    "Leave From empty to go back to the first day. A weekly, monthly or all-time board is built for the whole of each period that the dates touch.",
  userAggregateStats: "A player stat is built from each player's whole history, so it takes no dates.",
  puzzleAggregateStats: "Each puzzle of these days gets the stat. Leave From empty to go back to the first day.",
  siteStats: "The total is worked out again with this game's plays of these days. Leave From empty to go back to the first day.",
  completionNotables: "Players who earned the badge on these days get it. Leave From empty to go back to the first day.",
  achievements: "An achievement is built from each player's whole history, so it takes no dates. Any player stat that it reads is rebuilt too.",
};

const [form, target, from, to, hint, refusal, list, none] = [
  "backfill", "target", "from", "to", "hint", "refusal", "jobs", "none",
].map((id) => document.getElementById(id));
const cards = new Map();
let nextLook;

function nameOf(job) {
  const isIt = ({ value, dataset }) =>
    value === job.stableID && dataset.game === job.game && dataset.section === job.section;
  return [...(target?.options ?? [])].find(isIt)?.dataset.name ?? job.stableID;
}

function daysOf(job) {
  if (!job.to) return "all time";
  if (job.from === job.to) return job.to;
  return job.from ? `${job.from} to ${job.to}` : `up to ${job.to}`;
}

function outcome(job) {
  if (job.cancelled) return [el("p", { class: "note" }, "Cancelled. What it had built is undone.")];
  if (job.status === "failed") return [el("p", { class: "note error" }, `Stopped. ${job.error}`)];
  const date = job.to && job.to < list.dataset.today ? `?date=${job.to}` : "";
  const href = url(`/leaderboards/${encodeURIComponent(job.stableID)}${date}`);
  const also = job.alsoRebuilds.length > 0 && ` · It also rebuilt ${job.alsoRebuilds.join(", ")}.`;
  const link = job.section === "leaderboards" && el("a", { href }, "See the board");
  return [el("p", {}, el("strong", {}, "Done"), link && " · ", link, also)];
}

function newCard(job) {
  const plays = `${job.plays.toLocaleString("en")} ${job.plays === 1 ? "play" : "plays"}`;
  const bar = el("progress", { "aria-label": `Progress of ${nameOf(job)}` });
  const stop = el("button", { class: "button small", "aria-label": `Cancel ${nameOf(job)}` }, "Cancel");
  stop.addEventListener("click", () => cancel(job, stop));
  const state = el("div", { "aria-live": "polite" }, bar, stop);
  const about = el("p", { class: "aside" }, `${job.game} · ${daysOf(job)} · ${plays}`);
  list.prepend(el("li", { class: "card" }, el("h3", {}, nameOf(job)), about, state));
  return { bar, state, stop };
}

async function cancel(job, button) {
  if (!(await agrees(`Cancel the backfill of ${nameOf(job)}?`, "Cancel it", "What it has built so far is undone."))) return;
  button.disabled = refusal.hidden = true;
  try {
    await call("POST", `/api/v1/studio/backfills/${job.id}/cancel`);
  } catch (error) {
    refusal.textContent = error.message;
    refusal.hidden = button.disabled = false;
  }
  await follow();
}

async function follow() {
  const jobs = await persist(() => call("GET", "/internal/studio/backfills"));
  none.hidden = jobs.length > 0;
  for (const job of jobs.toReversed()) {
    if (!cards.has(job.id)) cards.set(job.id, newCard(job));
    const { bar, state, stop } = cards.get(job.id);
    if (job.cancelled) stop.disabled = true;
    if (job.status !== "running" && bar.isConnected) state.replaceChildren(...outcome(job));
    else if (job.progress > 0) bar.value = job.progress;
  }
  clearTimeout(nextLook);
  if (jobs.some((job) => job.status === "running")) nextLook = setTimeout(follow, LOOK_EVERY_MS);
}

function explain() {
  const { section } = target.selectedOptions[0].dataset;
  hint.textContent = HINTS[section];
  from.disabled = to.disabled = ["userAggregateStats", "achievements"].includes(section);
}

async function start(event) {
  event.preventDefault();
  const { game, section } = target.selectedOptions[0].dataset;
  const dates = from.disabled ? {} : { from: from.value || null, to: to.value || null };
  const button = form.querySelector("button");
  button.disabled = refusal.hidden = true;
  try {
    await confirmedCall("POST", "/api/v1/studio/backfills", { game, section, stableID: target.value, ...dates });
    await follow();
  } catch (error) {
    refusal.textContent = error.message;
    refusal.hidden = error instanceof Declined;
  }
  button.disabled = false;
}

if (form) {
  form.addEventListener("submit", start);
  target.addEventListener("change", explain);
  // After Back, the browser restores the choice once this script has run, with no change event.
  addEventListener("pageshow", explain);
  explain();
}
follow();
