// How a player likes the cursor to behave. The device keeps it for every crossword.

const DEFAULTS = {
  skipFilled: true,
  jumpBack: true,
  moveOn: true,
  turnInPlace: true,
  spaceTurns: true,
  screenKeys: false,
};

/** @typedef {typeof DEFAULTS} Preferences */

export const PREFERENCES = /** @type {(keyof Preferences)[]} */ (Object.keys(DEFAULTS));

/** @param {import("./types.js").Host} host @returns {Preferences} */
export function loadPreferences(host) {
  return { ...DEFAULTS, screenKeys: matchMedia("(pointer: coarse)").matches, ...host.preferences.get() };
}
