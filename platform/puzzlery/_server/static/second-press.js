// Tells the second press of a double click or a double tap from a first press.

// As long as phones let the two taps of a double tap be apart, and about a fingertip's width.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;

/** @type {PointerEvent | undefined} */
let lastPress;
let isSecondTap = false;

// Not every browser counts taps in a click's `detail`, as they all count a mouse's clicks.
addEventListener(
  "pointerdown",
  (press) => {
    isSecondTap =
      lastPress !== undefined &&
      press.pointerType !== "mouse" &&
      press.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) < DOUBLE_TAP_PIXELS;
    lastPress = press;
  },
  true,
);
// The touch became a scroll, or the player has moved to the keyboard.
for (const type of ["pointercancel", "keydown"]) {
  addEventListener(
    type,
    () => {
      lastPress = undefined;
      isSecondTap = false;
    },
    true,
  );
}

/** @param {UIEvent} event @param {string} selector */
export const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {UIEvent} event */
export function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {string} selector The controls on which a double click or tap counts as one press. */
export function ignoreSecondPresses(selector) {
  addEventListener(
    "click",
    (event) => {
      // A click from a script or a screen reader has no `detail`, and is not part of a tap.
      const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTap);
      if (isSecond && isOn(event, selector)) ignore(event);
    },
    true,
  );
}

/**
 * Resolves once a second tap can no longer come. The next page would take one for a first tap.
 * @returns {Promise<void>}
 */
export function afterSecondTap() {
  const left = lastPress ? lastPress.timeStamp + DOUBLE_TAP_MS - performance.now() : 0;
  return new Promise((resolve) => setTimeout(resolve, left));
}
