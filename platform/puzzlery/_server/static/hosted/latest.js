// A game may save on every move, so only its latest word is sent, and not too often.

const PAUSE_MS = 700;

export class Latest {
  #send;
  #onFailure;
  #earlier;
  #waiting = [];
  #busy = false;

  /** Up to `earlier` of those that the latest overtook are sent after it. */
  constructor(send, onFailure, { earlier = 0 } = {}) {
    [this.#send, this.#onFailure, this.#earlier] = [send, onFailure, earlier];
  }

  async offer(value) {
    this.#waiting = [value, ...this.#waiting.slice(0, this.#earlier)];
    if (this.#busy) return;
    this.#busy = true;
    while (this.#waiting.length) {
      await this.#send(this.#waiting.shift()).catch(this.#onFailure);
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    this.#busy = false;
  }
}
