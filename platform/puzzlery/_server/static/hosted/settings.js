// A game's settings: its defaults, then the player's choices, then whatever the puzzle forces.

import { el } from "../dom.js";
import { t } from "../text.js";
import { expect, isObject, plain } from "./messages.js";

const MAX_COMPONENTS = 200;
const MAX_CHOICES = 100;
const MAX_LONG_TEXT = 2_000;
const list = (value, most) => (Array.isArray(value) ? value.slice(0, most) : []);
const words = (value) => String(value ?? "").slice(0, 500);
// The SDK keeps the colours that it was sent among its settings, and sends them back with the rest.
const withoutColours = (settings) => Object.entries(settings).filter(([name, value]) => !(name === "theme" && value?.g_bg));

export class Settings {
  #components = [];
  #defaults = {};
  #chosen;
  #forced;
  #keep;
  #tell;

  /** `keep` stores the player's choices, and `tell` informs the game. */
  constructor(play, { keep, tell }) {
    [this.#chosen, this.#forced, this.#keep, this.#tell] = [play.settings ?? {}, play.forceGameSettings, keep, tell];
  }

  get values() {
    return { ...this.#defaults, ...this.#chosen, ...this.#forced };
  }

  describe(message) {
    expect(Array.isArray(message?.components), "components is not a list");
    const { components, settings } = plain(message);
    const opened = list(components, MAX_COMPONENTS).flatMap((each) => (each?.type === "split" ? list(each.content, MAX_CHOICES) : each));
    this.#components = opened.filter(isObject).slice(0, MAX_COMPONENTS);
    const defaults = this.#components.filter((each) => each.name).map((each) => [each.name, each.defaultValue]);
    this.#defaults = Object.fromEntries([...defaults, ...(isObject(settings) ? withoutColours(settings) : [])]);
  }

  /** A forced value is not the player's choice, and must not follow them to other puzzles. */
  choose(settings) {
    expect(isObject(settings), "settings is not an object");
    const free = withoutColours(plain(settings)).filter(([name]) => !Object.hasOwn(this.#forced, name));
    this.#chosen = { ...this.#chosen, ...Object.fromEntries(free) };
    this.#keep(this.#chosen);
  }

  controls() {
    return this.#components.filter((each) => !each.hidden).flatMap((each) => this.#control(each) ?? []);
  }

  #control(component) {
    const { type, name, title, subtitle } = component;
    if (type === "separator") return el("hr");
    if (type === "title" || type === "subtitle") return el("h3", {}, words(component.value));
    if (type === "paragraph") return el("p", {}, words(component.value));
    const disabled = Object.hasOwn(this.#forced, name);
    const value = this.values[name];
    const set = (chosen) => {
      this.choose({ [name]: chosen });
      this.#tell();
    };
    const label = el("span", {}, words(title ?? name), el("small", { class: "aside" }, disabled ? t("hosted.forced") : words(subtitle)));
    const choices = list(component.values, MAX_CHOICES).map((each, place) => [each, words(component.displays?.[place] ?? each)]);
    const box = (checked, onchange) => el("input", { type: "checkbox", checked, disabled, onchange });
    const isLongText = type === "text" && component.textarea;
    switch (isLongText ? "textarea" : type === "number" && choices.length ? "enum" : type) {
      case "boolean":
        return el("label", { class: "switch" }, box(Boolean(value), ({ target }) => set(target.checked)), label);
      case "text":
      case "number": {
        const onchange = ({ target }) => set(type === "number" ? Number(target.value) : target.value);
        return el("label", { class: "field" }, label, el("input", { type, value: words(value), maxlength: 500, disabled, onchange }));
      }
      case "textarea": {
        const onchange = ({ target }) => set(target.value);
        return el("label", { class: "field" }, label, el("textarea", { rows: 4, maxlength: MAX_LONG_TEXT, disabled, onchange }, String(value ?? "")));
      }
      case "enum": {
        const options = choices.map(([each, text]) => el("option", { selected: each === value }, text));
        const onchange = ({ target }) => set(choices[target.selectedIndex][0]);
        return el("label", { class: "field" }, label, el("select", { disabled, onchange }, options));
      }
      case "multiselect": {
        const onchange = () => set(choices.filter((_, place) => boxes[place].checked).map(([each]) => each));
        const boxes = choices.map(([each]) => box(list(value, MAX_CHOICES).includes(each), onchange));
        return el("fieldset", {}, el("legend", {}, label), choices.map(([, text], place) => el("label", { class: "switch" }, boxes[place], text)));
      }
    }
  }
}
