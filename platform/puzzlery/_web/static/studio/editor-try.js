// The Try pane: one play under the draft.

import { call } from "../api.js";
import { el } from "../dom.js";
import { EDITOR, gameOf } from "./editor-drafts.js";

const [choice, typed, deeds, tried] = ["play", "typed", "deeds", "tried"].map((id) => document.getElementById(id));

export class TryPane {
  #game;
  #request;
  #running;

  constructor() {
    choice.addEventListener("change", () => this.#run());
    deeds.addEventListener("input", () => this.#run());
  }

  async show(request, names) {
    this.#request = request;
    const game = gameOf(request.path);
    if (game !== this.#game) {
      const plays = await call("GET", `${EDITOR}/plays?${new URLSearchParams({ path: request.path })}`);
      if (request !== this.#request) return;
      this.#game = game;
      const options = [...plays, { id: "", label: "Type my own deeds" }];
      choice.replaceChildren(...options.map(({ id, label }) => el("option", { value: id }, label)));
      deeds.value = names.deeds.map(({ id, example }) => `${id}: ${JSON.stringify(example)}`).join("\n");
    }
    await this.#run();
  }

  async #run() {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    typed.hidden = choice.value !== "";
    const play = choice.value ? { playID: Number(choice.value) } : { deeds: deeds.value };
    try {
      tried.innerHTML = await call("POST", `${EDITOR}/try`, { ...this.#request, ...play }, signal);
    } catch (error) {
      if (!signal.aborted) tried.replaceChildren(el("p", { class: "note warning" }, error.message));
    }
  }
}
