// A game may save on every move, so only its latest word is sent, and not too often.

const PAUSE_MS = 700;

export class Latest {
  #send;
  #onFailure;
  #waiting = null;
  #busy = false;

  constructor(send, onFailure) {
    [this.#send, this.#onFailure] = [send, onFailure];
  }

  async offer(value) {
    this.#waiting = [value];
    if (this.#busy) return;
    this.#busy = true;
    while (this.#waiting) {
      const [latest] = this.#waiting;
      this.#waiting = null;
      await this.#send(latest).catch(this.#onFailure);
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    this.#busy = false;
  }
}
