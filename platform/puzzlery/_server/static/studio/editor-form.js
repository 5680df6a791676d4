// The form. It reads the file's data, and asks for one small edit of the text at a time.

import { agrees } from "../confirming.js";
import { el } from "../dom.js";
import { gameOf, isAchievements, isEvent, isSite } from "./editor-drafts.js";
import { gameParts, namesPart } from "./editor-event.js";
import { languageBoxes, plainText } from "./editor-languages.js";
import { suggestIn } from "./editor-suggest.js";

const SECTIONS = JSON.parse(document.getElementById("sections").textContent);
const GROUPS = JSON.parse(document.getElementById("groups").textContent);
const CHOICES = {
  week: "Every week",
  year: "Every year",
  "Higher=better": "Highest first",
  "Lower=better": "Lowest first",
  AllTime: "All time",
  AggregateOfBest: "Sum each day’s best",
  AggregateOfAll: "Sum every entry",
};
const UNSET = { rotation: "Daily", scoreTechnique: "The best entry counts", every: "Never" };

const isObject = (value) => value?.constructor === Object;
const listAt = (value, field) => {
  const found = field.reduce((holder, step) => holder?.[step], value);
  return Array.isArray(found) ? found : [];
};
const nameOf = (entry) =>
  String(plainText(entry.displayName || entry.title || entry.name) || entry.notableName || entry.userAggregateStatStableID || entry.stableID || "Unnamed");
// Latin letters lose their accents. Any other script is kept as it is written.
const slugOf = (name) => {
  const plain = name.toLowerCase().normalize("NFKD").replace(/(?<=[a-z])\p{M}+/gu, "").normalize("NFC");
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words && [...words.join("-")].slice(0, 50).join("");
};

export function remarkItem(remark, onFix, ...before) {
  const { severity, message, fix } = remark;
  const words = message.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
  const button = fix && el("button", { class: "button small", onclick: () => onFix(remark) }, `Use ${fix.name}`);
  return el("li", { class: `note ${severity}` }, before, el("span", {}, words), button);
}

export class Form {
  #path;
  #value;
  #names;
  #open = new Set();
  // The board just added, whose id follows its name until the id is typed or saved.
  #unnamed = null;

  /** `edit(action, field, value)` resolves once the text has changed. */
  constructor(root, { edit, onFix }) {
    Object.assign(this, { root, edit, onFix });
  }

  settle() {
    this.#unnamed = null;
  }

  draw(path, value, names = this.#names) {
    if (path !== this.#path) this.#open.clear();
    [this.#path, this.#value, this.#names] = [path, value, names];
    this.settle();
    if (!isObject(value)) return this.root.replaceChildren();
    const groups = (GROUPS[path.split("/")[0]] ?? []).map((group) => this.#group(group));
    this.root.replaceChildren(...groups, ...(isEvent(path) ? this.#eventParts() : this.#sections()));
  }

  #sections() {
    if (isSite(this.#path)) {
      const starterOf = (each) => each.starter.map(([key, value]) => [key, key === "stableID" ? value.replace("game-{game}:", "site:") : value]);
      return SECTIONS.map((each) => this.#section({ ...each, starter: starterOf(each), game: "site", homes: [["augmentations", each.key]] }));
    }
    const sections = SECTIONS.filter(({ key }) => (key === "achievements") === isAchievements(this.#path));
    return sections.map((each) => this.#section({ ...each, game: gameOf(this.#path), homes: this.#homes(each.key) }));
  }

  #eventParts() {
    const editing = { edit: this.edit, restructure: (...change) => this.#restructure(...change) };
    const games = listAt(this.#value, ["games"]);
    const sectionsOf = (index) =>
      SECTIONS.filter(({ inEvents }) => inEvents).map((each) => this.#section({ ...each, game: games[index]?.game, homes: [["games", index, each.key]] }));
    const names = isObject(this.#value.names) ? this.#value.names : {};
    return [namesPart(names, editing), ...gameParts(games, this.#names.games, sectionsOf, editing)];
  }

  /** Fields of the file itself, or of one object in it, which goes once all its fields are cleared. */
  #group({ title, home, fields }) {
    const held = { ...home.reduce((holder, step) => holder?.[step], this.#value) };
    const changed = (key, value) => {
      held[key] = value;
      if (home.length && Object.values(held).every((each) => each === undefined)) this.edit("remove", home);
      else this.edit(value === undefined ? "remove" : "set", [...home, key], value);
    };
    return el(
      "section",
      { class: "editor-section" },
      el("h3", {}, title),
      home.length > 0 && el("ul", { class: "remarks", "data-field": home.join(".") }),
      fields.map((spec) => this.#field({}, spec, [...home, spec.key].join("."), held[spec.key], changed)),
    );
  }

  /** Each remark goes to its field, or else to the entry that holds it. */
  mark(remarks, names) {
    this.#names = names;
    const slots = new Map([...this.root.querySelectorAll(".remarks")].map((slot) => [slot.dataset.field, slot]));
    for (const slot of slots.values()) slot.replaceChildren();
    for (const input of this.root.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
    for (const remark of remarks) {
      const places = remark.field.map((_, index) => remark.field.slice(0, index + 1).join("."));
      const slot = slots.get(places.findLast((place) => slots.has(place)));
      if (!slot) continue;
      slot.append(remarkItem(remark, this.onFix));
      if (remark.severity !== "error") continue;
      (document.getElementById(remark.field.join(".")) ?? document.getElementById(slot.dataset.field))?.setAttribute("aria-invalid", "true");
      for (let fold = slot.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
  }

  /** A config may keep a section at its top or in its envelope. The first is where new entries go. */
  #homes(key) {
    if (this.#path.startsWith("variants/")) return [["augmentations", key]];
    const homes = ["integrations", "augmentations"].filter((name) => isObject(this.#value[name])).map((name) => [name, key]);
    return key in this.#value ? [[key], ...homes] : [...homes, [key]];
  }

  #entries({ homes }) {
    return homes
      .flatMap((home) => listAt(this.#value, home).map((entry, index) => ({ entry, field: [...home, index] })))
      .filter(({ entry }) => isObject(entry));
  }

  #section(section) {
    return el(
      "section",
      { class: "editor-section" },
      el("h3", {}, section.title),
      el("p", { class: "aside" }, section.help),
      this.#entries(section).map(({ entry, field }) => this.#entry(section, entry, field)),
      el("button", { class: "button small", "data-adds": section.homes[0].join("."), onclick: () => this.#add(section) }, `Add ${/^[aeiou]/.test(section.noun) ? "an" : "a"} ${section.noun}`),
    );
  }

  #fold(place, summary, ...children) {
    const ontoggle = ({ target }) => this.#open[target.open ? "add" : "delete"](place);
    return el("details", { open: this.#open.has(place), ontoggle }, summary, el("div", { class: "stack" }, ...children));
  }

  #entry(section, entry, field) {
    const place = field.join(".");
    const summary = el("summary", {}, nameOf(entry));
    const changed = (key, value) => {
      entry[key] = value;
      summary.textContent = nameOf(entry);
      this.edit(value === undefined ? "remove" : "set", [...field, key], value);
      if (this.#unnamed !== place) return;
      if (key === "stableID") this.settle();
      if (key !== "displayName") return;
      entry.stableID = undefined;
      entry.stableID = this.#boardId(section, plainText(value) ?? "");
      document.getElementById(`${place}.stableID`).value = entry.stableID;
      this.edit("set", [...field, "stableID"], entry.stableID);
    };
    const fields = (common) =>
      section.fields
        .filter((spec) => spec.common === common)
        .map((spec) => this.#field(section, spec, `${place}.${spec.key}`, entry[spec.key], changed));
    return this.#fold(
      place,
      summary,
      el("ul", { class: "remarks", "data-field": place }),
      fields(true),
      this.#fold(`${place}.more`, el("summary", {}, "More options"), fields(false)),
      el("button", { class: "button small", onclick: () => this.#remove(section, entry, field) }, `Remove this ${section.noun}`),
    );
  }

  #field(section, spec, id, value, changed) {
    const boxes = spec.byLanguage && languageBoxes(id, spec.label, value, (text) => control(spec, text), (text) => changed(spec.key, text));
    const input = boxes ? boxes.english : control(spec, value);
    input.id = id;
    input.setAttribute("aria-describedby", `${id}-help ${id}-remarks`);
    if (!boxes) input.addEventListener("input", () => changed(spec.key, valueOf(spec, input)));
    if (/Exp$|eedID$|StatStableID$/.test(spec.key)) {
      Object.assign(input, { className: "code", spellcheck: false, autocapitalize: "off" });
      suggestIn(input, () => ({ section: section.key, key: spec.key }));
    }
    return el(
      "div",
      { class: "field" },
      el("label", { for: id }, spec.label),
      input,
      boxes?.others,
      el("ul", { id: `${id}-remarks`, class: "remarks", "data-field": id }),
      el("span", { id: `${id}-help`, class: "aside" }, spec.description ?? ""),
    );
  }

  #unused(section, wanted) {
    const taken = new Set([...this.#entries(section).map(({ entry }) => entry.stableID ?? entry.notableName), ...this.#names.taken]);
    let id = wanted;
    for (let count = 2; taken.has(id); count++) id = `${wanted}-${count}`;
    return id;
  }

  #boardId(section, name) {
    return this.#unused(section, `game-${section.game}:${slugOf(name) ?? "board"}`);
  }

  #starter(section) {
    const { key, starter, game } = section;
    const entry = Object.fromEntries(starter);
    for (const id of ["stableID", "notableName"].filter((name) => name in entry)) {
      entry[id] = this.#unused(section, entry[id].replace("{game}", game));
    }
    if (key !== "userStatDisplays") return entry;
    const numbers = this.#entries(section).map(({ entry }) => Number(entry.displayID) + 1 || 0);
    const displayID = Math.max(this.#names.nextDisplay, ...numbers);
    return { displayID, userAggregateStatStableID: this.#names.stats[0], ...entry };
  }

  async #restructure(action, field, value) {
    const path = this.#path;
    this.root.disabled = true;
    const data = await this.edit(action, field, value);
    this.root.disabled = false;
    if (data && path === this.#path) this.draw(path, data);
  }

  async #add(section) {
    const { key } = section;
    const [home] = section.homes;
    const place = [...home, listAt(this.#value, home).length].join(".");
    this.#open = new Set([place]);
    await this.#restructure("append", home, this.#starter(section));
    if (key === "leaderboards") this.#unnamed = place;
    const first = this.root.querySelector("details[open] input");
    first?.focus();
    first?.select();
  }

  async #remove({ homes }, entry, field) {
    if (!(await agrees(`Remove “${nameOf(entry)}” from this file?`, "Remove it", "Staging keeps it until you save."))) return;
    this.#open.clear();
    await this.#restructure("remove", field);
    this.root.querySelector(`[data-adds="${homes[0].join(".")}"]`)?.focus();
  }
}

function control(spec, value) {
  if (spec.type === "boolean") return el("input", { type: "checkbox", checked: value === true });
  // A one-line box would drop the line breaks at the first keystroke.
  if (!spec.enum && typeof value === "string" && value.includes("\n")) return el("textarea", { rows: 4 }, value);
  if (!spec.enum) {
    const isNumber = spec.type !== "string";
    return el("input", { value, placeholder: spec.default, autocomplete: "off", inputmode: isNumber && "decimal" });
  }
  const unset = UNSET[spec.key];
  const choices = new Set([...(unset && !spec.enum.includes(unset) ? [""] : []), ...spec.enum, value ?? spec.enum[0]]);
  const current = value ?? spec.default ?? (choices.has("") ? "" : unset);
  const option = (each) => el("option", { value: each, selected: each === current }, CHOICES[each] ?? (each || unset));
  return el("select", {}, [...choices].map(option));
}

/** Undefined leaves the field out. What is not a number stays as text, for the checker to explain. */
function valueOf(spec, input) {
  if (spec.type === "boolean") return input.checked || undefined;
  if (input.value.trim() === "") return undefined;
  const isNumber = ["number", "integer"].includes(spec.type) && Number.isFinite(Number(input.value));
  return isNumber ? Number(input.value) : input.value;
}
