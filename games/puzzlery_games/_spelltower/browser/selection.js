import { findPaths, spell, touches } from "./rules.js";

const LONGEST_TYPED = 40;

/** The word being made. A typed word may have several paths, or none. */
export class Selection {
  word = "";
  path = [];
  paths = [];
  // Typing keeps to a path that the player chose, and otherwise takes the best.
  #chosen = false;

  constructor(tiles) {
    this.tiles = tiles;
  }

  get last() {
    return this.path.at(-1);
  }

  trace(path) {
    [this.word, this.path, this.paths] = [spell(path), path, [path]];
    this.#chosen = path.length > 0;
  }

  /** Goes back to a tile of the path, on to one that touches its end, or starts afresh. */
  pick(tile) {
    const { path, last } = this;
    if (path.includes(tile)) this.trace(path.slice(0, path.indexOf(tile) + 1));
    else this.trace(last && touches(last, tile) ? [...path, tile] : [tile]);
  }

  write(word) {
    if (word.length > LONGEST_TYPED) return;
    const start = this.#chosen ? this.path.slice(0, word.length) : [];
    const [kept] = start.length ? findPaths(this.tiles, word, start) : [];
    const others = findPaths(this.tiles, word).filter(
      (path) => !kept?.every((tile, step) => tile === path[step]),
    );
    this.paths = kept ? [kept, ...others] : others;
    [this.word, this.path, this.#chosen] = [word, this.paths[0] ?? [], Boolean(kept)];
  }

  turn(step) {
    this.path = this.paths.at((this.paths.indexOf(this.path) + step) % this.paths.length);
    this.#chosen = true;
  }
}
