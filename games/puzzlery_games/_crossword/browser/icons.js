// The buttons' pictures, as lines on a square of 24 units.

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  rebus: "M3 5h18v14H3zM8 12h.01M12 12h.01M16 12h.01",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  check: "M4 13l5 5L20 6",
  list: "M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h11",
  in: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l6 6M8 10h4M10 8v4",
  out: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l6 6M8 10h4",
  more: "M4 7h16M4 17h16M9 4v6M15 14v6",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function drawIcon(name) {
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return icon;
}
