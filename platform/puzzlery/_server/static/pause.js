// Stops a play's clock and covers its board: when asked, when the page is hidden, and for the help.

import { call, persist } from "./api.js";
import { clock, t } from "./text.js";
import { insist } from "./trouble.js";

/**
 * @typedef {{status: string, paused: boolean, seconds: number}} Clock
 * @typedef {object} Page
 * @property {() => {id: number, status: string, paused?: boolean}} latest The play.
 * @property {{isEmpty: boolean, drained(): Promise<unknown>}} outbox
 * @property {() => Promise<unknown> | undefined} flush Makes the moves that the game is holding back.
 * @property {(clock: Clock) => void} onStopped
 * @property {() => Promise<void>} resume One try at starting the clock.
 * @property {(waiting?: boolean) => void} onWait
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {EventTarget} target @param {string} type */
const next = (target, type) => new Promise((heard) => target.addEventListener(type, heard, { once: true }));

/** @param {boolean} isCovered */
function cover(isCovered) {
  byId("play").classList.toggle("covered", isCovered);
}

/** @param {number | null} seconds Null until the site has stopped the clock. */
function showClock(seconds) {
  byId("pause-time").textContent = seconds === null ? "…" : clock(seconds);
  byId("pause-note").textContent = t("pause.about");
}

/**
 * Waits until the player is looking at the page and wants the clock to run.
 * @param {number | null} pausedAt The clock's reading, if they left the play paused.
 */
export async function readyToPlay(pausedAt) {
  if (pausedAt !== null) {
    byId("clock").textContent = clock(pausedAt);
    showClock(pausedAt);
    dialog("pause-cover").showModal();
    await next(dialog("pause-cover"), "close");
  }
  while (document.hidden || dialog("help").open) {
    await (document.hidden ? next(document, "visibilitychange") : next(dialog("help"), "close"));
  }
}

export class Pauses {
  #page;
  /** @type {AbortController | null} The latest wish to stop the clock, until the board is uncovered. */
  #stopping = null;
  /** @type {Promise<unknown>} */
  #lastRequest = Promise.resolve();

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    byId("pause").removeAttribute("disabled");
    byId("pause").addEventListener("click", () => this.#stop());
    byId("show-help").addEventListener("click", () => this.#stop());
    // On coming back too, since another tab or device may have started the clock meanwhile.
    document.addEventListener("visibilitychange", () => (document.hidden || this.#isWanted) && this.#stop());
    for (const id of ["pause-cover", "help"]) dialog(id).addEventListener("close", () => this.#resume());
    if (document.hidden || dialog("help").open) this.#stop();
  }

  get #isWanted() {
    return dialog("pause-cover").open || dialog("help").open;
  }

  /** For a play that is complete. */
  end() {
    this.#stopping?.abort();
    this.#stopping = null;
    dialog("pause-cover").close();
    byId("pause").hidden = true;
    cover(false);
  }

  async #stop() {
    if (this.#page.latest().status !== "playing") return;
    this.#stopping?.abort();
    this.#stopping = new AbortController();
    const { signal } = this.#stopping;
    cover(true);
    if (!this.#isWanted) {
      showClock(null);
      dialog("pause-cover").showModal();
    }
    const warn = () => {
      if (!this.#page.latest().paused) byId("pause-note").textContent = t("pause.running");
    };
    const tell = () => this.#inOrder(() => this.#tell(signal));
    // A move would start the clock again, so moves go first. But a hidden page may never run again.
    const flushed = this.#page.flush();
    if (!this.#page.outbox.isEmpty) {
      warn();
      if (document.hidden) tell().catch(warn);
      await flushed;
      await this.#page.outbox.drained();
    }
    await persist(tell, (waiting = false) => waiting && warn()).catch(warn);
  }

  /** @param {AbortSignal} signal */
  async #tell(signal) {
    if (signal.aborted) return;
    const url = `/api/v1/plays/${this.#page.latest().id}/pause`;
    /** @type {Clock} */
    const stopped = await call("POST", url, { forHelp: dialog("help").open }, undefined, { keepalive: true });
    showClock(stopped.seconds);
    this.#page.onStopped(stopped);
  }

  async #resume() {
    const stopping = this.#stopping;
    if (!stopping || this.#isWanted) return;
    stopping.abort();
    const isLatest = () => this.#stopping === stopping;
    // If the site never heard of the pause, play goes on without it, even with no connection.
    const start = async () => isLatest() && this.#page.latest().paused && this.#page.resume();
    await insist(() => this.#inOrder(start), this.#page.onWait);
    if (!isLatest()) return;
    this.#stopping = null;
    cover(false);
    // Focus may have gone back to the pause button, where the game's next Enter would press it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /**
   * One request at a time, so that a pause and a resume cannot overtake each other.
   * @param {() => Promise<unknown>} request
   */
  #inOrder(request) {
    const reply = this.#lastRequest.then(request);
    this.#lastRequest = reply.catch(() => {});
    return reply;
  }
}
