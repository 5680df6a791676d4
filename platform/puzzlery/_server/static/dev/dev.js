// The panel of `puzzlery dev`. It follows the maker's folder, and reloads the page when that is stale.

import { call } from "../api.js";
import { el } from "../dom.js";
import { embedded } from "../text.js";
import { followDeeds } from "./deeds.js";
import { followMessages } from "./messages.js";

const POLL_MS = 300;
const byId = (id) => document.getElementById(id);
const picker = byId("dev-puzzle");
const setup = byId("setup") ? embedded("setup") : { build: null, puzzle: null };
const address = (route) => `/internal/dev/${route}${location.search}`;
const searchFor = (puzzle) => `?${new URLSearchParams({ puzzle })}`;

let last = {};
let isLeaving = false;

function leave(search) {
  isLeaving = true;
  if (search) return void (location.search = search);
  history.replaceState({ scrolled: byId("dev").scrollTop }, "");
  location.reload();
}

function show(status) {
  const isStale = status.build !== setup.build || status.puzzle !== setup.puzzle;
  if (isStale || (last.player && status.player !== last.player)) return leave();
  if (status.problems !== last.problems) byId("dev-problems").innerHTML = status.problems.trim();
  if (status.chosen !== last.chosen || String(status.puzzles) !== String(last.puzzles)) {
    picker.replaceChildren(...status.puzzles.map((name) => el("option", { value: name }, name)));
    picker.value = status.chosen;
    // So that a new file which sorts earlier does not take this one's place.
    if (status.chosen) history.replaceState(history.state, "", searchFor(status.chosen));
  }
  last = status;
}

async function poll() {
  const status = await call("GET", address("status")).catch(() => null);
  if (isLeaving) return;
  byId("dev-stopped").hidden = Boolean(status);
  if (status) show(status);
  setTimeout(poll, POLL_MS);
}

picker.addEventListener("change", () => leave(searchFor(picker.value)));
byId("dev-reset").addEventListener("click", () => call("POST", address("reset")).then(() => leave(), () => {}));
// A page that Back restores has stopped polling.
addEventListener("pageshow", ({ persisted }) => persisted && leave());
followMessages();
followDeeds((reported) => call("POST", address("trial"), reported));
poll();
