// An embedded game: it shows a cover, finds out who is playing, and then opens the play page.

import { call, persist, sentHeaders } from "../api.js";
import { embedded, t } from "../text.js";
import { url } from "../url.js";
import { ask, onToken, tell } from "./article.js";
import { followLinks } from "./links.js";
import { fetchPage, showPage } from "./swap.js";

/** @typedef {{id: number, status?: "new" | "playing" | "complete", needs?: string}} Puzzle */

const LEAST_HEIGHT = 320;
const MOST_HEIGHT = 720;
const BUTTON_TEXT = { new: "day.play", playing: "day.resume", complete: "day.results" };

/** @type {{game: string, date: string | null, isToday: boolean, fault: string | null}} */
const { game, date, isToday, fault } = embedded("frame-setup");
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [footer, keepLink] = [byId("way-out"), byId("keep")];
const buttons = new Map([...document.querySelectorAll("button")].map((button) => [Number(button.dataset.puzzle), button]));

/** @type {string | undefined} */
let token;
/** @type {{id: number, roles: string[], handle?: string, linked?: boolean} | null} */
let player = null;
let hasLogin = false;
/** @type {number | undefined} The puzzle whose gate is shown. */
let gated;
// False while the frame is itself asking for another token.
let isSettled = false;
/** @type {Element | null} It is scrolled into view once the article has made room for it. */
let toReveal = null;

/** @param {import("./article.js").Answer} answer */
function use({ session, failure }) {
  if (failure) throw new Error(failure.shown ?? t("problem.offline"));
  token = session.token;
  if (token) sentHeaders.Authorization = `Bearer ${token}`;
  else delete sentHeaders.Authorization;
  byId("moved").hidden = !session.hasMoved;
}

/** @param {import("./article.js").Answer} answer */
function fit({ height, screenHeight }) {
  const fitting = Math.min(screenHeight - footer.offsetHeight, MOST_HEIGHT);
  document.documentElement.style.setProperty("--play-height", `${Math.max(height || fitting, LEAST_HEIGHT)}px`);
}

/** With no token, this is the player of the site's cookie, if the browser lets the frame have it. */
async function findPlayer() {
  try {
    return await persist(() => call("GET", "/api/v1/me"));
  } catch (error) {
    if (/** @type {{status?: number}} */ (error).status !== 401) throw error;
    if (!token) return null;
    use(await ask("forget", { token }));
    return findPlayer();
  }
}

/**
 * Without this, the next person at this browser would play as the reader who has signed out.
 * @param {number} readerID
 */
async function signCookieOut(readerID) {
  if ((await findPlayer())?.id === readerID) await call("DELETE", "/api/v1/me/session");
  use(await ask("forget"));
}

/** @returns {Promise<Puzzle[]>} */
async function listPuzzles() {
  const { puzzles } = await persist(() => call("GET", `/api/v1/dailies/${isToday ? "today" : date}`));
  return puzzles.filter((/** @type {Puzzle} */ puzzle) => buttons.has(puzzle.id));
}

async function lookUp() {
  player = await findPlayer();
  if (player) byId("moved").hidden = true;
  keepLink.hidden = !player || Boolean(player.handle || player.linked);
  return listPuzzles();
}

/** The reader may have subscribed, or signed in from another tab, since the gate was shown. */
async function followGate() {
  if (gated === undefined) return;
  const isStale = await listPuzzles().then(
    (puzzles) => puzzles.some(({ id, needs }) => id === gated && !needs),
    // A guest's token ends when they sign in.
    (error) => error.status === 401,
  );
  if (isStale) location.reload();
}

/** @param {string | undefined} latest The article's token. A reader who is handed off again keeps theirs. */
const followSession = (latest) => (latest === token ? followGate() : location.reload());

/** @param {Puzzle} puzzle */
function tellOfPlay(puzzle) {
  const about = { game, date, puzzleID: puzzle.id };
  /** @param {string} type @param {(playID: number) => unknown} listener */
  const once = (type, listener) => addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { once: true });
  once("results-shown", async (playID) => {
    toReveal = document.querySelector(".reward");
    if (puzzle.status === "complete") return;
    const { verdict, headline, streak, share } = await persist(() => call("GET", `/api/v1/plays/${playID}/results`));
    tell("finish", { detail: { ...about, playID, solved: verdict === "solved", result: headline?.formatted ?? null, streak, share } });
  });
  if (puzzle.status === "complete") return;
  for (const type of ["play-opened", "hosted-play"]) {
    once(type, (playID) => tell("start", { detail: { ...about, playID, resumed: puzzle.status === "playing" } }));
  }
}

/** @param {Puzzle} puzzle */
async function show(puzzle) {
  const { status, page } = await fetchPage(`/play/${puzzle.id}`);
  if (status >= 500) throw new Error(t("embed.away"));
  const run = await showPage(page, footer);
  if (puzzle.needs) gated = puzzle.id;
  if (puzzle.needs) tell("gate", { detail: { game, date, puzzleID: puzzle.id, entitlement: puzzle.needs } });
  else tellOfPlay(puzzle);
  await run();
}

/** Only now is a guest made, so a reader who scrolls past leaves nothing behind. @param {number} id */
async function play(id) {
  // The page may have been open since yesterday.
  const puzzle = (await lookUp()).find((each) => each.id === id);
  if (!puzzle) return location.reload();
  if (!player && !puzzle.needs) {
    use(await ask("join"));
    await call("POST", "/internal/framed-guest");
    keepLink.hidden = false;
  } else if (!token && !keepLink.hidden && player?.roles.length === 1) {
    // A guest of the cookie needs a token too, or a hand-off could not take their plays along.
    const answer = await ask("join", await call("POST", "/api/v1/me/code"));
    if (!answer.failure) use(answer);
  }
  // The reader has just said "resume", so the play page need not ask them again.
  if (puzzle.status === "playing") await call("POST", `/api/v1/puzzles/${id}/play`);
  toReveal = document.body;
  await show(puzzle);
}

/** @param {() => Promise<unknown>} work */
async function withButtonsOff(work) {
  const failure = byId("failure");
  failure.hidden = true;
  isSettled = false;
  for (const button of buttons.values()) button.disabled = true;
  try {
    await work();
  } catch (error) {
    Object.assign(failure, { textContent: /** @type {Error} */ (error).message, hidden: false });
  }
  for (const button of buttons.values()) button.disabled = false;
  // The article may have signed the reader in meanwhile.
  const latest = await ask("hello");
  isSettled = true;
  await followSession(latest.session.token);
}

async function start() {
  const greeting = await ask("hello");
  use(greeting);
  fit(greeting);
  hasLogin = greeting.hasLogin;
  if (fault) tell("error", { detail: { message: fault, code: "no-puzzle" } });
  if (greeting.session.signedOutID) await signCookieOut(greeting.session.signedOutID);
  if (!buttons.size) return;
  const puzzles = await lookUp();
  for (const { id, status } of puzzles) {
    const button = /** @type {HTMLButtonElement} */ (buttons.get(id));
    button.textContent = t(BUTTON_TEXT[status ?? "new"]);
    button.classList.toggle("primary", status !== "complete");
  }
  if (puzzles.length && puzzles.every((puzzle) => puzzle.needs)) await show(puzzles[0]);
}

/**
 * Signing in on the full site would not sign the frame in. A guest's links to the account page are
 * all offers to sign in.
 * @param {string} path
 */
const isLogin = (path) => hasLogin && (path === "/sign-in" || (path === "/account" && !player?.handle && !player?.linked));

function followSize() {
  const { body, title, documentElement } = document;
  new ResizeObserver(() => tell("size", { height: Math.ceil(body.getBoundingClientRect().height), title })).observe(body);
  let width = innerWidth;
  addEventListener("resize", () => {
    // As when a phone is turned. The height alone also changes whenever a browser hides its bars.
    if (width !== innerWidth) ask("hello").then(fit);
    width = innerWidth;
    toReveal?.scrollIntoView({ block: "nearest" });
    toReveal = null;
  });
  // The top of a finished game's tall frame may be off the screen, so notices follow the reader.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element) documentElement.style.setProperty("--last-press", `${target.getBoundingClientRect().top}px`);
  });
}

if (parent === window) {
  location.replace(url(`/games/${encodeURIComponent(game)}`));
} else {
  sentHeaders["Accept-Language"] = document.documentElement.lang;
  followSize();
  followLinks([...buttons.keys()], isLogin);
  onToken((latest) => isSettled && followSession(latest));
  document.addEventListener("visibilitychange", () => document.hidden || followGate());
  for (const [id, button] of buttons) button.addEventListener("click", () => withButtonsOff(() => play(id)));
  withButtonsOff(start);
}
