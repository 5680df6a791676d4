// The Try pane: one play under the draft.

import { call } from "../api.js";
import { el } from "../dom.js";
import { isCaseFile } from "./editor-cases.js";
import { EDITOR } from "./editor-drafts.js";

const [choice, typed, deeds, tried] = ["play", "typed", "deeds", "tried"].map((id) => document.getElementById(id));
const games = document.getElementById("tried-game");

export class TryPane {
  #game;
  #request;
  #running;
  #choice = {};

  constructor(onGameChosen) {
    games.addEventListener("change", () => {
      this.#choice = { path: this.#request.path, game: games.value };
      onGameChosen();
    });
    choice.addEventListener("change", () => this.#run());
    deeds.addEventListener("input", () => this.#run());
  }

  gameChosenFor(path) {
    return this.#choice.path === path ? this.#choice.game : undefined;
  }

  async show(request, names) {
    const { game } = names;
    this.#request = request;
    // So that the game stays while an event's text cannot be read.
    this.#choice = { path: request.path, game };
    // An open file of cases is run, so there is no play to choose.
    const hasCases = isCaseFile(request.path);
    choice.parentElement.hidden = document.getElementById("add-case").hidden = hasCases;
    games.parentElement.hidden = hasCases || !names.games.length;
    games.replaceChildren(...names.games.map((each) => el("option", { selected: each === game }, each)));
    if (game !== this.#game) {
      const plays = await call("GET", `${EDITOR}/plays?${new URLSearchParams({ game })}`);
      if (request !== this.#request) return;
      this.#game = game;
      const options = [...plays, { id: "", label: "Type my own deeds" }];
      choice.replaceChildren(...options.map(({ id, label }) => el("option", { value: id }, label)));
      deeds.value = names.deeds.map(({ id, example }) => `${id}: ${JSON.stringify(example)}`).join("\n");
    }
    await this.#run();
  }

  /** What the server needs, besides the drafts, to try the play that is chosen. */
  get trial() {
    return { game: this.#game, ...(choice.value ? { playID: Number(choice.value) } : { deeds: deeds.value }) };
  }

  async #run() {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    typed.hidden = choice.value !== "" || isCaseFile(this.#request.path);
    try {
      tried.innerHTML = await call("POST", `${EDITOR}/try`, { ...this.#request, ...this.trial }, signal);
    } catch (error) {
      if (!signal.aborted) tried.replaceChildren(el("p", { class: "note warning" }, error.message));
    }
  }
}
