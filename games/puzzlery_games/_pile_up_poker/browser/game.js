// Puts Pile-Up Poker's parts on the page, and turns taps, drags and keys into a round.

import { pause, play, throwConfetti } from "../shared/effects.js";
import { Draft } from "./draft.js";
import { watchDragging } from "./dragging.js";
import { money, nameOf } from "./faces.js";
import { watchKeys } from "./keys.js";
import { createScoreboard, drawReference } from "./panels.js";
import { createTable } from "./table.js";

const CHEER_MS = 170;

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  let draft = new Draft(host.view, host.memory.get());
  let isSending = false;
  /** @type {number | null} An empty cell that was tapped before any card was. */
  let waitingCell = null;
  const isActive = () => !isSending && !host.complete;

  const table = createTable(host);
  const scoreboard = createScoreboard(host, () => dialog.showModal());
  // A wide screen shows the payouts at the side, and any other in a dialog.
  const references = [el("aside", { class: "payouts", "aria-label": t("payouts") }), el("div", { class: "payouts" })];
  const close = el("button", { class: "button primary", onclick: () => dialog.close() }, t("close"));
  const dialog = el("dialog", { class: "card poker-dialog", closedby: "any", "aria-label": t("payouts") }, references[1], close);
  const confirm = el("button", { class: "button confirm", onclick: send });
  const area = el("div", { class: "poker" }, scoreboard.element, table.board, table.hand, el("div", { class: "tray" }, table.discards, confirm), references[0]);
  const handRows = table.slots.length / table.handColumns;
  for (const [name, value] of Object.entries({ size: table.size, "hand-columns": table.handColumns, "hand-rows": handRows })) {
    area.style.setProperty(`--${name}`, String(value));
  }
  area.dataset.hand = handRows > 1 ? "large" : "small";
  root.append(area, dialog);

  function draw() {
    const changes = table.draw(draft);
    const { missing, view } = draft;
    for (const [cell, place] of table.cells.entries()) place.toggleAttribute("data-waiting", cell === waitingCell);
    scoreboard.draw(draft);
    for (const each of references) each.replaceChildren(...drawReference(host, draft));
    const isLast = view.roundsPlayed + 1 === view.rounds;
    confirm.replaceChildren(
      missing ? t("place-more", { count: missing }) : t(isLast ? "cash-out" : "deal"),
      view.rounds > 1 ? el("small", {}, t("round", { number: view.roundsPlayed + 1, of: view.rounds })) : "",
    );
    confirm.classList.toggle("primary", !missing);
    confirm.ariaDisabled = String(missing > 0);
    area.toggleAttribute("data-picking", draft.picked !== null);
    area.toggleAttribute("data-over", !view.held.length);
    host.memory.set(draft.memory);
    return changes;
  }

  /** Redraws, and tells a screen reader what happened and what the lines are now worth. @param {string} event */
  function tell(event) {
    waitingCell = null;
    const changes = draw();
    const total = changes && t("said.total", { total: money(host, draft.score.points) });
    host.announce([event, changes, total].filter(Boolean).join(" "));
  }

  /** @param {string} card @param {number} cell */
  function put(card, cell) {
    const refusal = draft.put(card, cell);
    if (refusal) {
      draw();
      play(table.cells[cell], "shake");
      host.toast(t(`cannot.${refusal}`, { count: draft.view.toPlace }));
    } else {
      tell(`${table.nameOfCell(cell)}: ${nameOf(host, card)}.`);
    }
    return !refusal;
  }

  /** @param {string} card */
  function takeBack(card) {
    draft.takeBack(card);
    tell(t("said.back", { card: nameOf(host, card) }));
  }

  /** @param {string | null} card */
  function pick(card) {
    draft.picked = card;
    tell(card ? t("said.picked", { card: nameOf(host, card) }) : "");
  }

  /** After a key places a card, the focus goes to whatever is needed next. */
  function focusNext() {
    (draft.missing ? table.slots[draft.held.indexOf(draft.unplaced[0])] : confirm).focus();
  }

  /** @param {number} cell @param {boolean} byKey */
  function tapCell(cell, byKey) {
    const [card, { picked }] = [draft.cardAt(cell), draft];
    if (card && card === picked) takeBack(card);
    else if (picked) {
      if (put(picked, cell) && byKey) focusNext();
    } else if (card && waitingCell !== null) put(card, waitingCell);
    else if (card) pick(card);
    else if (draft.settled[cell]) host.toast(t("cannot.settled"));
    else {
      waitingCell = cell === waitingCell ? null : cell;
      draw();
      if (byKey && draft.missing && waitingCell !== null) focusNext();
    }
  }

  /** @param {string} card @param {boolean} byKey */
  function tapSlot(card, byKey) {
    const { picked, places } = draft;
    const cell = waitingCell ?? (picked ? places.get(picked) : undefined);
    if (places.has(card)) takeBack(picked && places.has(picked) ? picked : card);
    else if (cell !== undefined) {
      if (put(card, cell) && byKey) (draft.missing ? table.cells[cell] : confirm).focus();
    } else {
      pick(card === picked ? null : card);
      if (byKey && draft.picked) keys.focusGrid();
    }
  }

  /** @param {import("./types.js").View} view */
  function update(view) {
    draft = new Draft(view, draft.memory);
    const cards = draft.held.map((card) => nameOf(host, card)).join(", ");
    tell(cards && t("said.dealt", { number: view.roundsPlayed + 1, cards }));
  }

  async function send() {
    if (!isActive() || draft.missing) return;
    isSending = true;
    area.ariaBusy = "true";
    try {
      const { view } = await host.move(draft.move);
      const hadKeys = confirm.matches(":focus-visible");
      update(view);
      if (hadKeys && view.held.length) table.slots[0].focus();
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      host.toast(error.message);
    } finally {
      isSending = false;
      area.ariaBusy = "false";
    }
  }

  async function celebrate() {
    const { lines } = draft.score;
    if (host.reducedMotion) return;
    await pause(host, 2 * CHEER_MS);
    for (const [index, line] of lines.entries()) {
      if (!line.dollars) continue;
      table.cheer(line, index);
      await pause(host, CHEER_MS);
    }
    if (lines.some((line) => line.quality)) await throwConfetti(host, area);
  }

  area.addEventListener("click", (event) => {
    const { cell, slot } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
    // A click from a key or a screen reader has no count.
    const byKey = event.detail === 0;
    if (cell && isActive()) tapCell(Number(cell), byKey);
    if (slot && isActive()) tapSlot(draft.held[Number(slot)], byKey);
  });
  watchDragging(area, {
    canLift: (card) => isActive() && draft.held.includes(card),
    onDrop(card, place) {
      // Another device may have played the round during the drag.
      if (!isActive() || !draft.held.includes(card)) draw();
      else if (place?.dataset.cell) put(card, Number(place.dataset.cell));
      else if (place && draft.places.has(card)) takeBack(card);
      else draw();
    },
    onCancel: draw,
  });
  const keys = watchKeys(area, table, {
    isActive,
    onNumber(slot, cell) {
      if (draft.held[slot] && put(draft.held[slot], cell)) (draft.missing ? table.cells[cell] : confirm).focus();
    },
    onErase(cell) {
      const card = draft.cardAt(cell);
      if (card) takeBack(card);
    },
    onEscape: () => pick(null),
  });

  draw();
  return { update, celebrate };
}
