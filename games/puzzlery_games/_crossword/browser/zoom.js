// Sizes and scrolls a grid that is too large for the screen. The style sheet fits the grid to its
// frame, but never draws a cell smaller than --least.

// In pixels: a cell that is easy to tap, and the largest that a pinch can make.
const CLOSE = 36;
const CLOSEST = 72;

/**
 * @param {HTMLElement} frame @param {HTMLElement} scroller @param {HTMLElement} grid
 * @param {{width: number, height: number}} size In cells.
 * @param {() => void} onChange
 */
export function createZoom(frame, scroller, grid, { width, height }, onChange) {
  const cellSize = () => grid.offsetWidth / width;
  const isZoomed = () => grid.offsetWidth > frame.offsetWidth + 1 || grid.offsetHeight > frame.offsetHeight + 1;
  /** @param {number} pixels */
  const setLeast = (pixels) => frame.style.setProperty("--least", `${pixels}px`);

  /** @type {{spread: number, size: number, x: number, y: number} | null} x and y are fractions of the grid. */
  let pinch = null;

  /** @param {TouchEvent} event */
  function onTouch(event) {
    if (event.touches.length !== 2) {
      if (pinch) onChange();
      pinch = null;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [one, other] = [event.touches[0], event.touches[1]];
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    const before = grid.getBoundingClientRect();
    pinch ??= { spread, size: cellSize(), x: (x - before.x) / before.width, y: (y - before.y) / before.height };
    setLeast(Math.min(CLOSEST, (pinch.size * spread) / pinch.spread));
    // The point that was between the fingers stays between them.
    const after = grid.getBoundingClientRect();
    scroller.scrollBy(after.x + pinch.x * after.width - x, after.y + pinch.y * after.height - y);
  }

  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    scroller.addEventListener(type, onTouch, { passive: false });
  }

  return {
    /** What the zoom button would do, if there is any call for one. */
    get offer() {
      if (isZoomed()) return "out";
      return frame.offsetWidth && Math.min(frame.offsetWidth / width, frame.offsetHeight / height) < CLOSE - 6 ? "in" : null;
    },

    toggle() {
      setLeast(isZoomed() ? 0 : CLOSE);
      onChange();
    },

    showWhole: () => setLeast(0),

    /** Scrolls as little as it can. @param {HTMLElement} cursor @param {...HTMLElement} others Shown too, if they fit. */
    show(cursor, ...others) {
      if (!isZoomed()) return;
      const port = scroller.getBoundingClientRect();
      const boxes = [...others, cursor].map((cell) => cell.getBoundingClientRect());
      const margin = cellSize();
      /** @param {"left" | "top"} start @param {"right" | "bottom"} end */
      const shift = (start, end) =>
        boxes.reduce(
          (by, box) => Math.min(Math.max(by, box[end] + margin - port[end]), box[start] - margin - port[start]),
          0,
        );
      scroller.scrollBy(shift("left", "right"), shift("top", "bottom"));
    },
  };
}
