// The strip that shows a tutorial's current step, and follows the play as it goes.

import { call } from "./api.js";

const FAREWELL_MS = 3_000;
const strip = document.getElementById("tutorial");

export class Tutorial {
  #play;
  #game;
  #checklist;
  #asked = 0;

  constructor(play, game) {
    [this.#play, this.#game] = [play, game];
    this.#show(play.checklists ?? []);
    document.getElementById("dismiss-tutorial").addEventListener("click", () => this.#dismiss());
  }

  get isOn() {
    return Boolean(this.#checklist);
  }

  /** A refereed game needs no deeds. A failure can wait, since the next checkpoint makes it good. */
  async reach(deeds) {
    if (!this.isOn) return;
    const turn = ++this.#asked;
    const reply = await call("POST", `/api/v1/plays/${this.#play.id}/checkpoints`, { deeds }).catch(() => null);
    if (reply && turn === this.#asked && this.isOn) this.#show(reply.checklists);
  }

  close() {
    this.#show([]);
  }

  #show(checklists) {
    this.#checklist = checklists.find(({ done, steps }) => done < steps.length);
    const shown = this.#checklist ?? checklists[0];
    strip.hidden = !shown;
    if (!shown) return;
    const step = shown.steps[shown.done];
    const count = step?.target > 1 ? ` (${shown.count}/${step.target})` : "";
    const put = (part, text) => {
      const element = strip.querySelector(part);
      // The same text again would be announced again.
      if (element.textContent !== text) element.textContent = text;
    };
    put(".place", step ? `${shown.done + 1}/${shown.steps.length}` : "✓");
    put(".title", step ? `${step.title ?? shown.title ?? ""}${count}` : strip.dataset.finished);
    put(".subtitle", step?.subtitle ?? "");
    if (!step) setTimeout(() => this.close(), FAREWELL_MS);
  }

  #dismiss() {
    const id = this.#checklist?.stableID;
    this.close();
    if (!id || this.#play.kind === "staging") return;
    call("DELETE", `/api/v1/me/checklists/${this.#game}/${encodeURIComponent(id)}`).catch(() => {});
  }
}
