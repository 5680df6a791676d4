// Unsaved changes. They are kept on this device, so that a reload loses nothing.

import { call } from "../api.js";
import { stored } from "../dom.js";
import { storageKey } from "../url.js";

export const EDITOR = "/internal/studio/editor";

export const staged = (path) => call("GET", `${EDITOR}/file?${new URLSearchParams({ path })}`);
export const isEvent = (path) => path.startsWith("events/");
export const isAsset = (path) => path.startsWith("assets/");
export const isPage = (path) => path.startsWith("pages/");
/** It has no form, and nothing to try. */
export const isPlainText = (path) => isAsset(path) || isPage(path);
export const isAchievements = (path) => path.startsWith("achievements/");
export const isSite = (path) => /^site\.\w+$/.test(path);
/** For an event, its own slug. */
export const gameOf = (path) => (isSite(path) ? path : path.split("/")[1]).replace(/\.\w+$/, "");

/** A file is `{text, base, etag}`: the draft, and the version it began from. Null text is no file. */
export class Drafts {
  #key;
  #shelf;
  #files;

  constructor(designer) {
    this.#key = `studio-drafts-${designer}`;
    this.#shelf = stored(this.#key);
    this.#files = new Map(Object.entries(this.#shelf.get() ?? {}));
  }

  /** Takes on other tabs' drafts, since a stale copy here would be written over them. `onChange` hears which paths. */
  followOtherTabs(onChange) {
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key !== storageKey(this.#key)) return;
      const [was, now] = [oldValue, newValue].map((json) => JSON.parse(json) ?? {});
      const paths = Object.keys({ ...was, ...now }).filter((path) => JSON.stringify(was[path]) !== JSON.stringify(now[path]));
      // A draft that is gone was saved or discarded, so the next `load` reads staging again.
      for (const path of paths) this.#files.set(path, now[path] ?? { ...was[path], base: was[path].text });
      onChange(paths);
    });
  }

  get(path) {
    return this.#files.get(path);
  }

  isChanged(path) {
    return this.get(path)?.text !== this.get(path)?.base;
  }

  get changed() {
    return [...this.#files.keys()].filter((path) => this.isChanged(path));
  }

  /** False if the device's storage is full or forbidden, or this page missed another tab's change. */
  get areKept() {
    const kept = this.#shelf.get() ?? {};
    return this.changed.every((path) => kept[path]?.text === this.get(path).text);
  }

  async load(path) {
    if (this.isChanged(path)) return;
    const { text, etag } = await staged(path);
    if (!this.isChanged(path)) this.#files.set(path, { text, base: text, etag });
  }

  update(path, fields) {
    this.#files.set(path, { ...this.get(path), ...fields });
    // Read afresh, since another tab may hold drafts of other files.
    const draft = this.isChanged(path) ? this.get(path) : undefined;
    this.#shelf.set({ ...this.#shelf.get(), [path]: draft });
  }

  /** What the server lays over staging. */
  request(path) {
    const texts = [...this.changed, path].map((each) => [each, this.get(each).text]);
    return { path, drafts: Object.fromEntries(texts) };
  }
}
