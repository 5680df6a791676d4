// Finds a pointer in an element that a look may have mirrored, turned or scaled.

const CORNERS = [
  ["0", "0"],
  ["100%", "0"],
  ["0", "100%"],
];

/**
 * The pointer's place, from 0 to 1 along each of the element's own sides.
 * A bounding box cannot tell which way up an element is, so this measures three of its corners.
 * @param {HTMLElement} element Its `position` must not be static.
 * @param {{clientX: number, clientY: number}} pointer
 */
export function pointIn(element, { clientX, clientY }) {
  const probes = CORNERS.map(([left, top]) => {
    const probe = element.appendChild(document.createElement("div"));
    Object.assign(probe.style, { position: "absolute", left, top });
    return probe;
  });
  const [origin, right, bottom] = probes.map((probe) => probe.getBoundingClientRect());
  for (const probe of probes) probe.remove();
  const sides = [right, bottom].flatMap(({ x, y }) => [x - origin.x, y - origin.y]);
  const toElement = new DOMMatrix([...sides, origin.x, origin.y]).inverse();
  const { x, y } = toElement.transformPoint({ x: clientX, y: clientY });
  return { x, y };
}
