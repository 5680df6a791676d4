// Keeps the player's letters on the device until the server has them, and sends them in batches.

/** @typedef {import("./types.js").Stroke} Stroke */
/** @typedef {Error & {code?: string}} Refusal */

const LARGEST_BATCH = 1_000;
// A play holds 2,000 moves, so a very long one waits longer before each batch.
const PACES = [
  { below: 800, waitMs: 800 },
  { below: 1_400, waitMs: 8_000 },
  { below: Number.POSITIVE_INFINITY, waitMs: 60_000 },
];
// In place of the first pace, when friends are watching for the letters.
const WATCHED_WAIT_MS = 500;

/**
 * The strokes of an earlier visit that still apply. If a cell no longer holds the letter that a
 * stroke replaced, then the stroke did arrive, or the player has since written there elsewhere.
 * @param {Stroke[]} strokes @param {import("./types.js").View} view
 */
export function stillUnsent(strokes, view) {
  const letters = view.grid.flat().map((cell) => (cell && !cell.block ? (cell.letter ?? "") : null));
  return strokes.filter(({ cell, text, was }) => {
    if (letters[cell] !== was) return false;
    letters[cell] = text;
    return true;
  });
}

export class Sender {
  #host;
  #onChange;
  #batches;
  /** @type {Set<Stroke>} */
  #travelling = new Set();
  /** @type {Set<Promise<void>>} */
  #deliveries = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isDue = false;

  /** @param {import("./types.js").Host} host @param {() => void} onChange Called when the server has answered. */
  constructor(host, onChange) {
    const { unsent = [], batches = 0 } = host.memory.get() ?? {};
    this.#host = host;
    this.#onChange = onChange;
    this.#batches = batches;
    /** In the order typed, including those on their way. */
    this.unsent = host.complete ? [] : stillUnsent(unsent, host.view);
    this.#save();
    this.send();
  }

  /** @param {Stroke[]} strokes */
  add(strokes) {
    this.unsent.push(...strokes);
    this.#save();
    const { waitMs } = PACES.find(({ below }) => this.#batches < below) ?? PACES[0];
    const isWatched = this.#batches < PACES[0].below && this.#host.teammates?.length;
    this.#timer ??= setTimeout(() => this.send(), isWatched ? WATCHED_WAIT_MS : waitMs);
  }

  /** For a good moment to send, such as the end of a word. */
  offer() {
    if (this.#batches < PACES[0].below) this.send();
  }

  /** Waits for a batch that is on its way, so that all the letters typed in a tunnel make one move. */
  send() {
    this.#isDue = true;
    if (!this.#deliveries.size) this.#dispatch();
  }

  /** Hands every letter to the host at once, and resolves when the server has them all. */
  async flush() {
    do {
      this.#dispatch();
      await Promise.all(this.#deliveries);
    } while (this.unsent.length);
  }

  #dispatch() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isDue] = [undefined, false];
    if (this.#host.complete) this.unsent = [];
    const waiting = this.unsent.filter((stroke) => !this.#travelling.has(stroke));
    while (waiting.length) {
      const end = waiting.findIndex(({ pencil }) => pencil !== waiting[0].pencil);
      const batch = waiting.splice(0, Math.min(end < 0 ? waiting.length : end, LARGEST_BATCH));
      for (const stroke of batch) this.#travelling.add(stroke);
      const delivery = this.#deliver(batch).finally(() => {
        for (const stroke of batch) this.#travelling.delete(stroke);
        this.#deliveries.delete(delivery);
        this.#save();
        if (this.#isDue) this.send();
        this.#onChange();
      });
      this.#deliveries.add(delivery);
    }
  }

  /** @param {Stroke[]} batch */
  async #deliver(batch) {
    const { width } = this.#host.view;
    const letters = batch.map(({ cell, text }) => [Math.floor(cell / width), cell % width, text]);
    try {
      // The host must not send these on a later visit, when `stillUnsent` may find them out of date.
      await this.#host.move(batch[0].pencil ? { letters, pencil: true } : { letters }, { keep: false });
      this.#batches++;
    } catch (error) {
      const { code, message } = /** @type {Refusal} */ (error);
      // Another device moved first. The host has caught up, so the same letters can go again.
      if (code === "conflict") {
        this.#isDue = true;
        return;
      }
      if (!this.#host.complete) this.#host.toast(message);
    }
    // An older stroke that is waiting to go again must not land on top of this batch.
    const [cells, last] = [new Set(batch.map(({ cell }) => cell)), this.unsent.indexOf(batch[batch.length - 1])];
    this.unsent = this.unsent.filter(({ cell }, index) => index > last || !cells.has(cell));
  }

  #save() {
    this.#host.memory.set({ ...this.#host.memory.get(), unsent: this.unsent, batches: this.#batches });
  }
}
