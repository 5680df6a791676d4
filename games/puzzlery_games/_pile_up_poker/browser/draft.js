// A round while it is being arranged: where each held card lies, and which one is picked up.

import { heightOf, JOKER, ranksIn, SUITS, score, suitOf } from "./scoring.js";

export class Draft {
  /** @type {string | null} */
  picked = null;

  /** @param {import("./types.js").View} view @param {import("./types.js").Memory | null} memory */
  constructor(view, memory) {
    this.view = view;
    this.settled = view.grid.flat();
    // Sorted, so that runs and matches are easy to see. A large hand has its suits together.
    const bySuit = (/** @type {string} */ card) => (view.rounds === 1 ? SUITS.indexOf(suitOf(card)) : 0);
    this.held = view.held.toSorted((one, other) => bySuit(one) - bySuit(other) || heightOf(one) - heightOf(other));
    const remembered = memory?.roundsPlayed === view.roundsPlayed ? memory.places : [];
    /** @type {Map<string, number>} The cell of each held card that is on the grid. */
    this.places = new Map(remembered.filter(([card, cell]) => view.held.includes(card) && !this.settled[cell]));
  }

  get memory() {
    return { roundsPlayed: this.view.roundsPlayed, places: [...this.places] };
  }

  get move() {
    const size = this.view.grid.length;
    return { place: [...this.places].map(([card, cell]) => [card, Math.floor(cell / size), cell % size]) };
  }

  /** How many more cards must be placed. */
  get missing() {
    return this.view.toPlace - this.places.size;
  }

  get grid() {
    return this.settled.map((card, cell) => card ?? this.cardAt(cell));
  }

  get unplaced() {
    return this.held.filter((card) => !this.places.has(card));
  }

  /** With those that would be discarded if the round were sent now. */
  get discards() {
    return [...this.view.discards, ...(this.missing ? [] : this.unplaced)];
  }

  /** The cards that the player has yet to see. Anyone could work them out from the table. */
  get unseen() {
    const { view } = this;
    const deck = SUITS.flatMap((suit) => ranksIn(view).map((rank) => rank + suit));
    const seen = new Set([...this.settled, ...view.held, ...view.discards]);
    return [...deck, ...(view.joker ? [JOKER] : [])].filter((card) => !seen.has(card));
  }

  /** The cards that could still reach an empty cell. */
  get live() {
    const isLastRound = this.view.roundsPlayed + 1 >= this.view.rounds;
    return [...(this.missing ? this.unplaced : []), ...(isLastRound ? [] : this.unseen)];
  }

  get score() {
    return score(this.grid, this.discards, this.view);
  }

  /** The held card that lies there. @param {number} cell */
  cardAt(cell) {
    return [...this.places].find(([, place]) => place === cell)?.[0] ?? null;
  }

  /**
   * Puts a held card in a cell. A held card that lay there takes this one's old place.
   * @param {string} card
   * @param {number} cell
   * @returns {"settled" | "enough" | null} Why it cannot go there, if it cannot.
   */
  put(card, cell) {
    if (this.settled[cell]) return "settled";
    const [from, other] = [this.places.get(card), this.cardAt(cell)];
    if (from === undefined && !other && !this.missing) return "enough";
    if (other && from !== undefined) this.places.set(other, from);
    else if (other) this.places.delete(other);
    this.places.set(card, cell);
    this.picked = null;
    return null;
  }

  /** @param {string} card */
  takeBack(card) {
    this.places.delete(card);
    this.picked = null;
  }
}
