// Dragging a card, by mouse or finger. A press that hardly moves is left to become a click.

import { pointIn } from "../shared/pointing.js";

const TAP_SLOP_PX = 8;

/**
 * @param {HTMLElement} area
 * @param {{canLift: (card: string) => boolean, onDrop: (card: string, place: HTMLElement | null) => void, onCancel: () => void}} listeners
 */
export function watchDragging(area, { canLift, onDrop, onCancel }) {
  /** @type {{pointer: number, face: HTMLElement, card: string, press: PointerEvent, hasMoved: boolean} | null} */
  let drag = null;
  /** @type {HTMLElement | null} */
  let target = null;

  /** @param {HTMLElement | null} place */
  function aim(place) {
    target?.removeAttribute("data-aimed");
    target = place;
    target?.setAttribute("data-aimed", "");
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== drag?.pointer) return;
    const [{ face, card, hasMoved }, place] = [drag, target];
    drag = null;
    aim(null);
    if (!hasMoved) return;
    if (event.type === "pointerup") onDrop(card, place);
    else onCancel();
    face.removeAttribute("data-dragged");
  }

  area.addEventListener("pointerdown", (event) => {
    const face = /** @type {Element} */ (event.target).closest("button")?.querySelector(".face");
    if (drag?.hasMoved || event.button !== 0 || !(face instanceof HTMLElement)) return;
    const { card = "" } = face.dataset;
    drag = canLift(card) ? { pointer: event.pointerId, face, card, press: event, hasMoved: false } : null;
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer || !event.buttons) return;
    const { press, face } = drag;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!face.parentElement || (!drag.hasMoved && distance < TAP_SLOP_PX)) return;
    // Capturing also sends the click that ends a drag to the area, where it means nothing.
    if (!drag.hasMoved) area.setPointerCapture(event.pointerId);
    drag.hasMoved = true;
    face.setAttribute("data-dragged", "");
    // Measured along the card's own place, which a look may have turned.
    const [from, to] = [pointIn(face.parentElement, press), pointIn(face.parentElement, event)];
    face.style.setProperty("translate", `${100 * (to.x - from.x)}% ${100 * (to.y - from.y)}%`);
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    aim(/** @type {HTMLElement | undefined} */ (under.find((each) => each.matches("button.place"))) ?? null);
  });
  area.addEventListener("pointerup", end);
  area.addEventListener("pointercancel", end);
}
