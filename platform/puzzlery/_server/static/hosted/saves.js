// A play's board and its completion. Each stays on the device until the site has it.

import { call, persist } from "../api.js";
import { stored } from "../dom.js";
import { Latest } from "./latest.js";

const REFUSALS = new Set([400, 409, 413, 422]);

export class Saves {
  #path;
  #onWait;
  #unsentBoard;
  #unsentReport;
  #sender;
  #version;
  board;

  constructor(play, { onWait, onFailure }) {
    this.#path = `/api/v1/plays/${play.id}`;
    this.#onWait = onWait;
    this.#unsentBoard = stored(`board:${play.id}`);
    this.#unsentReport = stored(`report:${play.id}`);
    this.#sender = new Latest((saved) => this.#put(saved), onFailure);
    const unsent = this.#unsentBoard.get();
    const isAhead = unsent && unsent.version > (play.saved?.version ?? 0);
    const saved = isAhead ? unsent : (play.saved ?? { version: 0, state: '""', seconds: 0, penalty: 0 });
    this.#version = saved.version;
    this.board = { state: unquoted(saved.state), seconds: saved.seconds, penalty: saved.penalty };
    if (isAhead) this.#sender.offer(unsent);
    else this.#unsentBoard.set(null);
  }

  get unsentReport() {
    return this.#unsentReport.get();
  }

  save(board) {
    this.board = board;
    // Quoted, since a game's text may hold a NUL or half a character.
    const saved = { ...board, state: JSON.stringify(board.state), version: ++this.#version };
    this.#unsentBoard.set(saved);
    this.#sender.offer(saved);
  }

  /** Only the time has changed. It is no reason to overtake a save from another device. */
  tick(board) {
    this.board = board;
    if (this.#version) this.#sender.offer({ ...board, state: JSON.stringify(board.state), version: this.#version });
    else this.save(board);
  }

  async complete(report) {
    this.#unsentReport.set(report);
    try {
      await persist(() => call("POST", `${this.#path}/complete`, report), this.#onWait);
    } catch (error) {
      // Only a refusal of the report itself is final. After any other fault, the next load sends it.
      if (REFUSALS.has(error.status)) this.#unsentReport.set(null);
      throw error;
    }
    this.#unsentReport.set(null);
  }

  async #put(saved) {
    await persist(() => call("PUT", `${this.#path}/state`, saved), this.#onWait);
    if (saved.version === this.#version) this.#unsentBoard.set(null);
  }
}

/** A program may have saved this play through the API, in a form of its own. */
function unquoted(state) {
  try {
    return state.startsWith('"') ? JSON.parse(state) : state;
  } catch {
    return state;
  }
}
