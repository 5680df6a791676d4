// Cubes shatter when they are cleared, and freeze again when a word is taken back.

const SHATTER_MS = 520;
const FREEZE_MS = 320;
const FREEZE_STEP_MS = 28;
// Each shard is a triangle from the cube's middle to two of these points on its edge.
const RIM = [[0, 0], [65, 0], [100, 35], [100, 100], [30, 100], [0, 60]];

/** @param {HTMLElement} face @param {HTMLElement} cell @param {number} delay */
export function shatter(face, cell, delay) {
  const flights = RIM.map(([x, y], corner) => {
    const [nextX, nextY] = RIM[(corner + 1) % RIM.length];
    const shard = cell.appendChild(/** @type {HTMLElement} */ (face.cloneNode(true)));
    shard.classList.add("shard");
    shard.style.setProperty("clip-path", `polygon(50% 50%, ${x}% ${y}%, ${nextX}% ${nextY}%)`);
    const reach = 1 + Math.random();
    const [across, down] = [x + nextX - 100, y + nextY - 100].map((offset) => offset * reach * 0.5);
    const frames = [
      { easing: "ease-out" },
      { translate: `${across * 0.6}% ${down * 0.6 - 25}%`, opacity: 1, offset: 0.4, easing: "ease-in" },
      { translate: `${across}% ${down + 90}%`, rotate: `${across * 2}deg`, scale: 0.5, opacity: 0 },
    ];
    return shard.animate(frames, { duration: SHATTER_MS, delay }).finished.then(() => shard.remove());
  });
  return Promise.all(flights);
}

/**
 * Grows each cube that differs from what its cell last held, from the floor up.
 * @param {HTMLElement} grid @param {string[]} before @param {string[]} rows
 */
export function refreeze(grid, before, rows) {
  rows.forEach((text, row) => {
    [...text].forEach((letter, column) => {
      if (letter === before[row]?.[column]) return;
      const delay = (rows.length - row + column / 2) * FREEZE_STEP_MS;
      const cube = grid.children[row].children[column].firstElementChild;
      cube?.animate({ scale: [0, 1.08, 1] }, { duration: FREEZE_MS, delay, fill: "backwards", easing: "ease-out" });
    });
  });
}
