// Sends turns in batches, and keeps on the device those that are still waiting.

const LARGEST_BATCH = 500;
const WAIT_MS = 400;
// A play holds 2,000 moves, so a very long one waits longer before each batch.
const LONG_PLAY_TURNS = 1_000;
const LONG_WAIT_MS = 20_000;

export class Sender {
  #host;
  #onRefused;
  /** @type {number[]} */
  #waiting = [];
  /** The turns made before the first that is waiting. */
  #after;
  /** @type {Set<Promise<unknown>>} */
  #deliveries = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isDue = false;

  /** @param {import("./types.js").Host} host @param {() => void} onRefused */
  constructor(host, onRefused) {
    this.#host = host;
    this.#onRefused = onRefused;
    this.#after = host.view.turns;
  }

  /** The turns that an earlier visit did not send, unless the play has moved on without them. */
  leftBehind() {
    const kept = this.#host.memory.get();
    return kept?.after === this.#after && !this.#host.complete ? kept.turns : [];
  }

  /** @param {number} piece */
  add(piece) {
    this.#waiting.push(piece);
    this.#save();
    this.#timer ??= setTimeout(() => this.send(), this.#after < LONG_PLAY_TURNS ? WAIT_MS : LONG_WAIT_MS);
  }

  /** Waits for a batch that is on its way, so that all the turns made in a tunnel are one move. */
  send() {
    this.#isDue = true;
    if (!this.#deliveries.size) this.#dispatch();
  }

  /** Hands every turn to the host at once, and resolves when the server has answered. */
  async flush() {
    this.#dispatch();
    await Promise.all(this.#deliveries);
  }

  /** Forgets the waiting turns, which were made on a board that has since changed. */
  reset() {
    this.#waiting = [];
    this.#after = this.#host.view.turns;
    this.#save();
  }

  #dispatch() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isDue] = [undefined, false];
    while (this.#waiting.length) {
      const batch = { turns: this.#waiting.splice(0, LARGEST_BATCH), after: this.#after };
      this.#after += batch.turns.length;
      const delivery = this.#host
        .move(batch)
        .catch((error) => {
          this.#host.toast(error.message);
          this.#onRefused();
        })
        .finally(() => {
          this.#deliveries.delete(delivery);
          if (this.#isDue) this.send();
        });
      this.#deliveries.add(delivery);
    }
    // From here the host keeps them, and sends them again on a later visit if it must.
    this.#save();
  }

  #save() {
    this.#host.memory.set(this.#waiting.length ? { turns: this.#waiting, after: this.#after } : null);
  }
}
