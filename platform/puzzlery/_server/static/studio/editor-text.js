// The raw editor: a see-through textarea over a highlighted copy of its text.

import { el } from "../dom.js";
import { suggestIn } from "./editor-suggest.js";

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;
const REST = `(?<string>${STRING})|(?<number>-?\\b\\d[\\d.]*|\\b(?:true|false|null)\\b)`;
const JSON_TOKENS = new RegExp(`(?<comment>//.*|/\\*[^]*?(?:\\*/|$))|(?<key>${STRING}(?=\\s*:))|${REST}`, "g");
const YAML_TOKENS = new RegExp(`(?<comment>(?<!\\S)#.*)|(?<key>(?<![\\w$-])[\\w$-]+(?=:\\s))|${REST}`, "g");
const SECTION = /(\w+)"?\s*:\s*(?:\[|(?:#.*\s*)*-\s)/g;
const JSON_FIELD = /"(\w+)"\s*:\s*"(?:[^"\\]|\\.)*$/;
const YAML_FIELD = /(\w+):\s[^:]*$/;
// An object of settings that is still open, and in which every list and object is closed.
const JSON_SETTINGS = /"forceGameSettings"\s*:\s*\{(?:[^{}[\]]|\{[^{}]*\}|\[[^[\]]*\])*$/;
const JSON_KEY = /(?:^|[{,])\s*"\w*$/;
const YAML_KEY = /^\s+\w+$/;

function isInYamlSettings(lines) {
  const depth = (line) => line.search(/\S|$/);
  const parent = lines.findLast((line) => line.trim() && depth(line) < depth(lines.at(-1)));
  return /\bforceGameSettings:/.test(parent ?? "");
}

export const isYaml = (path) => /\.ya?ml$/i.test(path);

export class TextEditor {
  #remarks = [];
  #drawn = [];
  #isYaml = false;

  constructor(root, onInput) {
    this.root = root;
    this.lines = root.querySelector(".source-lines");
    this.input = root.querySelector("textarea");
    this.input.addEventListener("input", () => {
      this.mark([]);
      onInput(this.input.value);
    });
    document.addEventListener("selectionchange", () => this.#followCaret());
    suggestIn(this.input, () => this.#place(), () => this.#caretBox());
    this.input.addEventListener("keydown", (event) => this.#indent(event));
  }

  /** With `reveal`, scrolls to the first line that differs. */
  show(path, text, { reveal = false } = {}) {
    const old = this.input.value.split("\n");
    this.#isYaml = isYaml(path);
    this.input.readOnly = text === null;
    this.input.value = text ?? "";
    this.mark([]);
    const line = reveal ? this.input.value.split("\n").findIndex((each, index) => each !== old[index]) : 0;
    if (line >= 0) this.#scrollTo(line);
  }

  mark(remarks) {
    this.#remarks = remarks;
    this.#draw();
    this.#followCaret();
  }

  select({ start, end, line }) {
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, end);
    this.#scrollTo(line - 1);
    this.root.scrollIntoView({ block: "nearest" });
  }

  #scrollTo(line) {
    this.root.scrollTop = (this.lines.children[line]?.offsetTop ?? 0) - this.root.clientHeight / 3;
  }

  #draw() {
    const text = this.input.value;
    const kinds = new Array(text.length).fill("");
    for (const match of text.matchAll(this.#isYaml ? YAML_TOKENS : JSON_TOKENS)) {
      const kind = Object.keys(match.groups).find((name) => match.groups[name]);
      kinds.fill(`token-${kind}`, match.index, match.index + match[0].length);
    }
    for (const { start, end, severity } of this.#remarks) kinds.fill(`token-${severity}`, start, end);
    let offset = 0;
    const lines = text.split("\n").map((line, index) => {
      const runs = [];
      for (let at = 0; at < line.length; at++) {
        if (runs.at(-1)?.[0] !== kinds[offset + at]) runs.push([kinds[offset + at], ""]);
        runs.at(-1)[1] += line[at];
      }
      offset += line.length + 1;
      const said = this.#remarks.filter((remark) => remark.line === index + 1);
      return { runs, said: said.map((remark) => remark.message).join(" ") };
    });
    this.#replaceLines(lines);
  }

  /** Only those that differ, so that typing in a long file stays quick. */
  #replaceLines(lines) {
    const [old, now] = [this.#drawn, lines.map((line) => JSON.stringify(line))];
    const shared = Math.min(old.length, now.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === now[head]) head++;
    while (head + tail < shared && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    for (const stale of [...this.lines.children].slice(head, old.length - tail)) stale.remove();
    const fresh = new DocumentFragment();
    for (const { runs, said } of lines.slice(head, now.length - tail)) {
      const spans = runs.map(([kind, part]) => el("span", { class: kind || null }, part));
      fresh.append(el("div", { "data-remark": said || null }, spans));
    }
    this.lines.insertBefore(fresh, this.lines.children[head] ?? null);
    this.#drawn = now;
  }

  get #linesToCaret() {
    return this.input.value.slice(0, this.input.selectionStart).split("\n");
  }

  #followCaret() {
    this.lines.querySelector(".current")?.classList.remove("current");
    if (document.activeElement !== this.input) return;
    this.lines.children[this.#linesToCaret.length - 1]?.classList.add("current");
  }

  #place() {
    const lines = this.#linesToCaret;
    const key = lines.at(-1).match(this.#isYaml ? YAML_FIELD : JSON_FIELD)?.[1];
    if (this.#isYaml ? isInYamlSettings(lines) : JSON_SETTINGS.test(lines.join("\n"))) {
      const isName = (this.#isYaml ? YAML_KEY : JSON_KEY).test(lines.at(-1));
      return key || isName ? { key: key ?? "", section: "forceGameSettings" } : null;
    }
    const lists = [...lines.join("\n").matchAll(SECTION)].map((match) => match[1]);
    return key ? { key, section: lists.at(-1) } : null;
  }

  #caretBox() {
    const lines = this.#linesToCaret;
    const line = this.lines.children[lines.length - 1];
    let column = lines.at(-1).length;
    for (const { firstChild: node } of line.children) {
      if (column <= node.length) {
        const range = new Range();
        range.setStart(node, column);
        return range.getBoundingClientRect();
      }
      column -= node.length;
    }
    return line.getBoundingClientRect();
  }

  #indent(event) {
    if (event.key !== "Enter" || event.defaultPrevented || event.isComposing) return;
    event.preventDefault();
    document.execCommand("insertText", false, `\n${this.#linesToCaret.at(-1).match(/^[ \t]*/)[0]}`);
  }
}
