// Offers the names that fit where the caret is, spelt as that place needs them.

import { el } from "../dom.js";

const list = document.getElementById("suggestions");
const SCOPES = JSON.parse(document.getElementById("scopes").textContent);
const FUNCTIONS = JSON.parse(document.getElementById("functions").textContent);
const BARE_DEEDS = { deedsUnder: [], names: [], suggestions: [] };

let names = { deeds: [], stats: [], events: [], bests: [], siteStats: [], settings: [] };

const inScope = (id) => id.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const member = (owner, name) => (/^[A-Za-z_$][\w$]*$/.test(name) ? `${owner}.${name}` : `${owner}['${name}']`);

function beyondDeeds(scope) {
  if (scope.names.includes("previousBest")) return names.bests.map((name) => [member("previousBest", name), "The player's best before this play."]);
  if (!scope.names.includes("game")) return [];
  return [
    ...names.stats.map((id) => [member("game.player", inScope(id)), "The player's stat, with this play."]),
    ...names.siteStats.map((id) => [member("game.everyone", inScope(id)), "The site's total, with this play."]),
  ];
}

export function learnNames(latest) {
  names = latest;
}

/** `key` is blank while a setting's name is being typed. */
function amongSettings(key) {
  if (!key) return names.settings.map(({ name, description }) => [name, description]);
  if (key === "wordFilterExp") return [["word", "Each word of the list, in small letters."]];
  return (names.settings.find(({ name }) => name === key)?.choices ?? []).map((word) => [word, ""]);
}

function candidates(section, key) {
  if (section === "forceGameSettings") return amongSettings(key);
  if (/^(deedID|persistedDeedID)$/.test(key)) {
    return names.deeds.filter((deed) => deed.kind === "number").map((deed) => [deed.id, deed.description]);
  }
  if (key === "userAggregateStatStableID") return names.stats.map((id) => [id, ""]);
  if (key === "siteStatStableID") return names.siteStats.map((id) => [id, ""]);
  if (!key.endsWith("Exp")) return [];
  const scope = SCOPES[section] ?? BARE_DEEDS;
  if (!scope.deedsUnder) return scope.suggestions;
  const owner = scope.deedsUnder.map((name) => `${name}.`).join("");
  const deeds = names.deeds.flatMap(({ name, description, hasText }) => [
    [owner + name, description],
    ...(hasText ? [[`${owner}${name}Text`, "Its text."]] : []),
  ]);
  const events = names.events.map((name) => [name, "From an event or from `names`. Undefined where nothing gives it."]);
  const stats = names.stats.map((id) => [member("$player.stats", id), "The player's stat, before this play."]);
  return [...deeds, ...scope.suggestions, ...beyondDeeds(scope), ...events, ...stats];
}

const fold = (name) => name.toLowerCase().replaceAll("-", "");

/** `place()` gives the caret's `{section, key}` or null, and `anchor()` a rectangle to hang from. */
export function suggestIn(input, place, anchor = () => input.getBoundingClientRect()) {
  let offered = [];
  let chosen = 0;
  let span;

  function close() {
    offered = [];
    list.hidden = true;
    input.removeAttribute("aria-activedescendant");
  }

  function offer(evenIfBlank) {
    const at = place();
    if (!at) return close();
    const caret = input.selectionStart;
    const isExpression = at.key.endsWith("Exp");
    const before = input.value.slice(Math.max(0, caret - 200), caret);
    const [typed] = before.match(isExpression ? /(?:[A-Za-z_$][\w$.]*)?$/ : /[\w-]*$/);
    const [rest] = input.value.slice(caret).match(isExpression ? /^[\w$]*/ : /^[\w-]*/);
    const all = candidates(at.section, at.key);
    const isDone = all.some(([name]) => name === typed + rest);
    if (!evenIfBlank && (isDone || (!typed && isExpression))) return close();
    span = [caret - typed.length, caret + rest.length];
    offered = all.filter(([name]) => fold(name).includes(fold(typed)));
    const isCalled = input.value[span[1]] === "(";
    if (isExpression && !isCalled) offered.push(...FUNCTIONS.filter(([name]) => fold(name).startsWith(fold(typed))));
    chosen = 0;
    if (offered.length) draw();
    else close();
  }

  function draw() {
    list.replaceChildren(
      ...offered.map(([name, description], index) =>
        el(
          "li",
          { id: `suggestion-${index}`, role: "option", "aria-selected": String(index === chosen), onclick: () => accept(name) },
          el("code", {}, name),
          el("span", {}, description),
        ),
      ),
    );
    list.hidden = false;
    const { left, bottom } = anchor();
    const furthest = document.documentElement.clientWidth - list.offsetWidth - 8;
    list.style.left = `${scrollX + Math.max(0, Math.min(left, furthest))}px`;
    list.style.top = `${scrollY + bottom + 4}px`;
    list.scrollTop = list.children[chosen].offsetTop - list.clientHeight / 2;
    input.setAttribute("aria-activedescendant", `suggestion-${chosen}`);
  }

  function accept(name) {
    input.setSelectionRange(...span);
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, name);
    close();
  }

  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("input", () => offer(false));
  input.addEventListener("blur", close);
  input.addEventListener("click", () => (input.value ? close() : offer(true)));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey && event.key === " ") offer(true);
    else if (!offered.length) return;
    else if (step) {
      chosen = (chosen + step + offered.length) % offered.length;
      draw();
    } else if (event.key === "Enter") accept(offered[chosen][0]);
    else return close();
    event.preventDefault();
  });
}

// The input keeps the focus while a suggestion is pressed.
list.addEventListener("mousedown", (event) => event.preventDefault());
