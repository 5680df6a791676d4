// A double click or a held Enter counts as one press.
//
// The first press may open a dialog, close one, remove a row or load another page, so the second
// would land on a control that the person did not aim at.

const CONTROLS = "a, button, summary, [type=checkbox], [type=radio], label:has([type=checkbox], [type=radio])";

/** @param {UIEvent} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {UIEvent} event @param {string} selector */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

addEventListener("click", (event) => event.detail > 1 && isOn(event, CONTROLS) && ignore(event), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && isOn(event, "button, input") && ignore(event), true);
