// The list of all that crosses the frame's edge.

import { el } from "../dom.js";

const MOST_MESSAGES = 200;
const MOST_TICKS = 4;
const MOST_CHARACTERS = 20_000;
const TICKS = new Set(["TIMER_TICK", "TIMER_SYNC"]);
const MARKED = new Set(["ignored", "malformed", "error", "blocked"]);
const time = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 1 });
const byId = (id) => document.getElementById(id);

export function asText(value, indent) {
  let text;
  try {
    text = JSON.stringify(value, null, indent) ?? "No payload";
  } catch {
    text = "This is not JSON.";
  }
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

function row({ way, type, payload, fault }) {
  const [arrow, direction] = way === "to" ? ["←", "To the game"] : ["→", "From the game"];
  const summary = el(
    "summary",
    {},
    el("time", {}, time.format()),
    el("span", { class: "way", role: "img", title: direction, "aria-label": direction }, `game ${arrow}`),
    el("code", {}, (type ?? "No type").slice(0, 80)),
    MARKED.has(way) && el("span", { class: "tag" }, way),
    fault && el("span", { class: "fault" }, fault.slice(0, 500)),
  );
  return el("li", { class: way }, el("details", {}, summary, el("pre", {}, asText(payload, 2))));
}

/** The sandbox's guard tells of the game's errors in a message of its own. */
function unwrapped(note) {
  if (note.type !== "PUZZLERY_FAULT" || typeof note.payload?.text !== "string") return note;
  const fault = note.payload.text;
  const isBlocked = fault.startsWith("The sandbox blocked");
  return { ...note, fault, way: isBlocked ? "blocked" : "error", type: isBlocked ? "A load" : "The game" };
}

export function followMessages() {
  let ticks = 0;
  let received;
  addEventListener("hosted", ({ detail }) => {
    const isTick = detail.way === "from" && TICKS.has(detail.type);
    const list = byId(isTick ? "dev-ticks" : "dev-messages");
    if (isTick) byId("dev-tick-count").textContent = ++ticks;
    // The host announces a message before it finds fault with it.
    if (detail.way === "malformed") received?.remove();
    const item = row(unwrapped(detail));
    if (detail.way === "from") received = item;
    list.prepend(item);
    list.children[isTick ? MOST_TICKS : MOST_MESSAGES]?.remove();
  });
}
