import { play, throwConfetti } from "../shared/effects.js";
import { createControls } from "./controls.js";
import { createPreview, createScoreboard } from "./panels.js";
import { findFault, forecast, readTiles } from "./rules.js";
import { createTower } from "./tower.js";

export function mount(root, host) {
  const { el, t } = host;
  let settling;

  const tower = createTower(host);
  const table = el("div", { class: "tracing spelltower" });
  const controls = createControls(host, table, tower, {
    show,
    played,
    refused: () => play(preview.element, "shake"),
  });
  const scoreboard = createScoreboard(host, controls.inTurn(finish));
  const preview = createPreview(host, controls.clear, controls.submit);
  table.append(controls.field, tower.element, preview.element, scoreboard.element, scoreboard.list);

  function show(selection) {
    const { tiles, word, path } = selection;
    const fault = findFault(host.view, word, path);
    const outcome = forecast(tiles, path);
    tower.mark(path, fault ? [] : outcome.cleared);
    return preview.draw(selection, fault, outcome);
  }

  function played({ view, result }, { word, last }) {
    draw(view, { ...result, origin: last });
    scoreboard.bump();
    const points = t("said.worth", { count: result.points });
    const left = readTiles(view).length;
    host.announce(t("said.played", { word, points, total: view.points, left }));
  }

  function finish() {
    controls.send({ done: true }, ({ view }) => draw(view));
  }

  function draw(view, result) {
    const tiles = readTiles(view);
    settling = tower.draw(tiles, result);
    scoreboard.draw(view, tiles.length);
    controls.offer(tiles);
    if (!host.complete) return;
    preview.end(view, tiles.length);
    if (view.cleared) tower.board.append(el("p", { class: "trophy", "aria-hidden": "true" }, "★"));
  }

  async function celebrate() {
    if (host.view.cleared) await Promise.all([settling, throwConfetti(host, table)]);
  }

  root.append(table, ...scoreboard.dialogs);
  controls.begin(() => draw(host.view));
  return { update: (view) => draw(view), celebrate };
}
