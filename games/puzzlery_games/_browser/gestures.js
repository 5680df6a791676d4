// Dragging, tapping and the wheel, for one column.

import { pointIn } from "./pointing.js";

const TAP_SLOP_PX = 10;
const STRETCH_ROWS = 0.4;
const WHEEL_STEP_PX = 50;
const WHEEL_STEP_MS = 70;
const WHEEL_PAUSE_MS = 150;

/** Calls `column.hold(row)`, with fractions, while it is dragged, then `choose(row)`. */
export function watchPointer(column, choose, signal) {
  const { element, tiles } = column;
  let drag = null;
  let dragged = false;
  const heightOf = (event) => pointIn(element, event).y * element.clientHeight;
  const follow = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === drag?.id && listener(event), { signal });

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const rowHeight = Number.parseFloat(getComputedStyle(tiles[0]).height);
    drag = { id: event.pointerId, y: heightOf(event), from: column.row, rowHeight };
    dragged = false;
  });
  follow("pointermove", (event) => {
    const travel = heightOf(event) - drag.y;
    dragged ||= Math.abs(travel) > TAP_SLOP_PX;
    if (!dragged) return;
    const wanted = drag.from - travel / drag.rowHeight;
    drag.row = column.clamp(wanted);
    column.hold(drag.row + STRETCH_ROWS * Math.tanh(wanted - drag.row));
  });
  follow("pointerup", () => {
    if (dragged) choose(Math.round(drag.row));
    drag = null;
  });
  follow("pointercancel", () => {
    column.rest(column.row);
    drag = null;
  });
  tiles.forEach((tile, row) =>
    tile.addEventListener("click", (event) => {
      // A drag ends in a click too. A screen reader's click has no count.
      if (!dragged || event.detail === 0) choose(row);
    }),
  );
}

/** Calls `step(±1)` for each notch of a wheel, or each short stroke of a trackpad. */
export function watchWheel(element, step, signal) {
  let last = { at: -Infinity, delta: 0 };
  let steppedAt = -Infinity;
  let travel = 0;

  function turn(event) {
    const { deltaY: delta, timeStamp: at } = event;
    if (event.ctrlKey || Math.abs(delta) <= Math.abs(event.deltaX)) return;
    event.preventDefault();
    if (at - last.at > WHEEL_PAUSE_MS || delta * last.delta < 0) {
      travel = WHEEL_STEP_PX;
    } else if (Math.abs(delta) >= Math.abs(last.delta)) {
      // Shrinking deltas are a trackpad coasting after the fingers have left it.
      travel += event.deltaMode ? WHEEL_STEP_PX : Math.abs(delta);
    }
    last = { at, delta };
    if (travel < WHEEL_STEP_PX || at - steppedAt < WHEEL_STEP_MS) return;
    travel = 0;
    steppedAt = at;
    step(Math.sign(delta));
  }
  element.addEventListener("wheel", turn, { passive: false, signal });
}
