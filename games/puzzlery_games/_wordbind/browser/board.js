// The two rows of tiles, and the thread that is laced between them.

import { firstOpen } from "./draft.js";

// In tile widths.
const GAP = 0.7;
const FEWEST_COLUMNS = 6;

/** @typedef {{x: number, y: number}} Eyelet Where the thread meets a tile. */

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** A curve from one eyelet to the next, or a loop for a letter that is used twice. @param {Eyelet} from @param {Eyelet} to */
function stitch(from, to) {
  const spread = from === to ? 0.45 : 0;
  const sag = (/** @type {Eyelet} */ { y }) => (y ? GAP * 0.15 : GAP * 0.85);
  const d = `M${from.x} ${from.y}C${from.x + spread} ${sag(from)} ${to.x - spread} ${sag(to)} ${to.x} ${to.y}`;
  return svg("path", { d, pathLength: 1 });
}

/** @param {import("./types.js").Host} host @param {(letter: string, tile: number) => void} onTap */
export function createBoard(host, onTap) {
  const { el, t } = host;
  const [first, second] = host.view.rows;
  const longest = Math.max(first.length, second.length);
  const columns = Math.max(FEWEST_COLUMNS, longest);
  const letters = [...first, ...second];

  /** @type {Eyelet[]} */
  const eyelets = letters.map((_, tile) =>
    tile < first.length
      ? { x: (columns - first.length) / 2 + tile + 0.5, y: 0 }
      : { x: (columns - second.length) / 2 + tile - first.length + 0.5, y: GAP },
  );
  // Typing does all that these do, so they are left out of the tab order.
  const tiles = letters.map((letter, tile) =>
    el(
      "button",
      { class: "tile", tabindex: "-1", "data-part": "tile", "data-letter": letter, onclick: () => onTap(letter, tile) },
      el("span", { "data-part": "letter" }, letter),
    ),
  );
  const row = (/** @type {string} */ word, /** @type {HTMLElement[]} */ own) =>
    el("div", { class: "row", role: "group", "aria-label": word }, ...own);
  const thread = svg("svg", { viewBox: `0 0 ${columns} ${GAP}`, "aria-hidden": "true", "data-part": "thread" });
  const element = el(
    "div",
    { class: "board", "data-part": "board" },
    row(first, tiles.slice(0, first.length)),
    thread,
    row(second, tiles.slice(first.length)),
  );
  element.style.setProperty("--columns", String(columns));

  /** @type {number[]} */
  let laced = [];

  /** Only the stitches that differ are replaced, so only they are seen being sewn. @param {number[]} path */
  function lace(path) {
    const differs = path.findIndex((tile, place) => tile !== laced[place]);
    const kept = differs < 0 ? path.length : differs;
    for (const old of [...thread.children].slice(kept)) old.remove();
    for (let place = kept; place < path.length; place++) {
      const to = eyelets[path[place]];
      const piece = thread.appendChild(svg("g", {}));
      if (place > 0) piece.append(stitch(eyelets[path[place - 1]], to));
      piece.append(svg("circle", { cx: to.x, cy: to.y, r: 0.09 }));
    }
    laced = path;
  }

  /** @param {number[]} path */
  function draw(path) {
    const open = firstOpen(host.view, path);
    tiles.forEach((button, tile) => {
      const uses = path.filter((each) => each === tile).length;
      const state = [tile < open ? "passed" : "open", "used", "doubled"][uses];
      button.dataset.state = state;
      button.ariaLabel = t(`tile.${state}`, { letter: letters[tile].toUpperCase() });
      button.disabled = host.complete;
    });
    lace(path);
  }

  return { element, tiles, draw };
}
