// A play's moves, sent one at a time and kept on the device until the site has answered.

import { call } from "./api.js";
import { stored } from "./dom.js";
import { insist } from "./trouble.js";

export class Outbox {
  #url;
  #store;
  #onWait;
  #unsent;
  #unkept = new WeakSet();
  #last = Promise.resolve();

  constructor(play, onWait) {
    this.index = play.moves;
    this.#url = `/api/v1/plays/${play.id}/moves`;
    this.#store = stored(`outbox:${play.id}`);
    this.#onWait = onWait;
    this.#unsent = this.#store.get() ?? [];
  }

  get isEmpty() {
    return this.#unsent.length === 0;
  }

  /** Without `keep`, a later visit does not send the move, because its game will decide that. */
  send(move, { keep = true } = {}) {
    const item = { move };
    if (!keep) this.#unkept.add(item);
    this.#unsent.push(item);
    this.#save();
    return this.#enqueue(item);
  }

  /** Sends what an earlier visit left behind. */
  flush() {
    return Promise.allSettled(this.#unsent.map((item) => this.#enqueue(item)));
  }

  async drained() {
    while (!this.isEmpty) await this.#last;
  }

  #enqueue(item) {
    const delivery = this.#last.then(() => this.#deliver(item));
    this.#last = delivery.catch(() => {});
    return delivery;
  }

  async #deliver(item) {
    // Fixed before the first try, so that a move whose reply was lost is a retry, not a second move.
    item.index ??= this.index;
    this.#save();
    try {
      // A hidden page may be closing, and its move should still arrive.
      const post = () => call("POST", this.#url, item, undefined, { keepalive: document.hidden });
      const reply = await insist(post, this.#onWait, { isMove: true });
      this.index = Math.max(this.index, item.index + 1);
      return reply;
    } finally {
      this.#unsent.shift();
      this.#save();
    }
  }

  #save() {
    const kept = this.#unsent.filter((item) => !this.#unkept.has(item));
    this.#store.set(kept.length ? kept : null);
  }
}
