// What stands round the tower: the figures, the words played and the preview.

import { play } from "../shared/effects.js";
import { lengthNeeded } from "./rules.js";

export function createDialog({ el }, title, body, ...buttons) {
  const actions = el("div", { class: "actions" }, ...buttons);
  const form = el("form", { method: "dialog", class: "stack" }, el("h2", {}, title), body, actions);
  return el("dialog", { class: "card tracing-dialog", "aria-label": title }, form);
}

export function createScoreboard(host, finish) {
  const { el, t } = host;
  const points = el("p", { class: "figure points" });
  const par = el("p", { class: "figure par" });
  const count = el("button", { class: "button small figure", onclick: () => history.showModal() });
  const done = el("button", { class: "button small", onclick: () => check.showModal() }, t("done"));
  // One list stands beside the tower where there is room; the other opens from the count.
  const lists = [0, 1].map(() =>
    el("ol", { class: "played", tabindex: "0", "aria-label": t("words.title") }),
  );
  const close = el("button", { class: "button" }, t("close"));
  const history = createDialog(host, t("words.title"), lists[1], close);
  const warning = el("p");
  const check = createDialog(
    host,
    t("done.title"),
    warning,
    el("button", { class: "button" }, t("done.no")),
    el("button", { class: "button primary", onclick: finish }, t("done.yes")),
  );

  const figure = (element, value, name) =>
    element.replaceChildren(
      el("b", {}, value.toLocaleString(host.language)),
      " ",
      el("small", {}, t(name, { count: value })),
    );
  const entry = ({ word, points }) =>
    el("li", {}, el("b", {}, word.toUpperCase()), " ", String(points));

  function draw(view, tilesLeft) {
    figure(points, view.points, "points");
    figure(par, view.par ?? 0, "par");
    figure(count, view.words.length, "words");
    par.hidden = view.par === null;
    par.classList.toggle("reached", view.points >= view.par);
    done.hidden = host.complete;
    warning.textContent = t("done.left", { count: tilesLeft });
    for (const list of lists) {
      list.replaceChildren(...view.words.toReversed().map(entry));
      if (!view.words.length) list.append(el("li", { class: "none" }, t("words.none")));
    }
  }

  return {
    element: el("div", { class: "scoreboard" }, points, par, count, done),
    list: lists[0],
    dialogs: [history, check],
    draw,
    bump: () => play(points, "bump"),
  };
}

export function createPreview(host, clear, submit) {
  const { el, t } = host;
  const word = el("b", { class: "word" });
  const note = el("small", { class: "note" });
  const worth = el("b", { class: "worth" });
  const buttons = [
    el("button", { class: "button small", "aria-label": t("clear"), onclick: clear }, "×"),
    el("button", { class: "button small primary", onclick: submit }, t("play")),
  ];
  const element = el("div", { class: "preview" }, el("p", {}, word, note), worth, ...buttons);

  function write(state, title, detail = "", points = "") {
    element.dataset.state = state;
    [word.textContent, note.textContent, worth.textContent] = [title, detail, points];
    for (const button of buttons) button.hidden = !["ready", "faulty"].includes(state);
  }

  /** Returns the same in words, for a screen reader. */
  function draw({ word: letters, path, paths }, fault, { cleared, sum, multiplier, points }) {
    if (!letters) {
      write("idle", t("preview.idle"));
      return t("said.cleared");
    }
    const which =
      paths.length > 1 && t("preview.path", { number: paths.indexOf(path) + 1, count: paths.length });
    const from = which && t("said.from", { row: path[0].row + 1, column: path[0].column + 1 });
    const join = (separator, ...parts) => parts.filter(Boolean).join(separator);
    if (fault) {
      const why = t(`preview.${fault}`, { count: lengthNeeded(path) });
      write("faulty", letters, join(" · ", why, which));
      return join(", ", letters, why, which, from);
    }
    const clears = t("preview.clears", { count: cleared.length });
    const working = join("×", sum, path.length, multiplier > 1 && `${multiplier}★`);
    write("ready", letters, join(" · ", clears, which || working), `+${points}`);
    return join(", ", letters, t("said.worth", { count: points }), clears, which, from);
  }

  const end = (view, count) =>
    view.cleared ? write("cleared", t("end.cleared")) : write("done", t("end.done", { count }));
  return { element, draw, end };
}
