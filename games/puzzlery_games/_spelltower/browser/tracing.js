// Dragging and tapping across the tower.

import { touches } from "./rules.js";

// A shorter drag is the start of a word that will be tapped out.
const SHORTEST = 3;

// Distances are in tiles. A drag takes a tile only near its centre, so a diagonal can pass
// between the two tiles beside it.
const REACH = 0.42;
const STRIDE = 0.2;
const ABANDON = 1;

/** `game` has `selection()`, which is null while no tile can be picked, `show`, `tap`, `submit`. */
export function watchTracing(tower, game, signal) {
  let drag = null;
  const listen = (type, listener) => tower.grid.addEventListener(type, listener, { signal });
  const follow = (type, listener) =>
    listen(type, (event) => event.pointerId === drag?.id && listener(event));

  function cross({ x, y }) {
    const { selection } = drag;
    const tile = tower.tileAt({ x, y });
    if (!tile?.letter || Math.hypot(x - tile.column - 0.5, y - tile.row - 0.5) > REACH) return;
    const isBack = tile === selection.path.at(-2);
    const isOn = selection.last && touches(selection.last, tile) && !selection.path.includes(tile);
    if (!isBack && !isOn) return;
    selection.pick(tile);
    drag.moved = true;
    game.show();
  }

  listen("pointerdown", (event) => {
    const [selection, at] = [game.selection(), tower.locate(event)];
    const tile = tower.tileAt(at);
    if (event.button !== 0 || !event.isPrimary || !selection || !tile?.letter) return;
    tower.grid.setPointerCapture(event.pointerId);
    drag = { id: event.pointerId, selection, at, tile, again: tile === selection.last };
    selection.pick(tile);
    game.show();
  });
  follow("pointermove", (event) => {
    if (drag.selection !== game.selection()) return;
    const [from, to] = [drag.at, tower.locate(event)];
    // A quick stroke reports few points, so walk the line between them.
    const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      const part = stride / strides;
      cross({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
    }
    drag.at = to;
    tower.scrollToward(event);
  });
  follow("pointerup", (event) => {
    const { selection, moved, again, tile } = drag;
    drag = null;
    if (selection !== game.selection() || !tower.isNear(tower.locate(event), ABANDON)) return;
    if (moved && selection.path.length >= SHORTEST) game.submit();
    else if (!moved && again) game.tap(tile);
  });
  follow("pointercancel", () => (drag = null));
  // A screen reader's click has no count, and no pointer events before it.
  listen("click", (event) => {
    if (event.detail === 0 && !event.pointerType) game.tap(tower.tileIn(event.target));
  });
}
