import { figure } from "./tiles.js";

const SUGGESTIONS = 4;

/** The assistant inside a game. Its words are shown only once the hint has been counted. */
export function createHint(host, onChoose) {
  const { el, t } = host;
  const cost = el("small");
  const button = el("button", { class: "button small", onclick: open }, t("hint"), " ", cost);
  const body = el("div", { class: "stack", "aria-live": "polite" });
  const close = () => dialog.close();
  const dialog = el(
    "dialog",
    { class: "card wardle-hint", "aria-label": t("hint"), closedby: "any" },
    el("button", { class: "button round", "aria-label": t("hint.close"), onclick: close }, "×"),
    body,
  );

  function update(isReady) {
    const { hinted, hints } = host.view;
    button.disabled = !isReady;
    cost.textContent = t(hinted ? "hint.counted" : "hint.cost", { count: hints });
  }

  async function countHint() {
    try {
      if (!host.view.hinted) await host.move({ hint: true });
    } catch (error) {
      if (error.code !== "hinted") throw error;
    }
    update(!button.disabled);
  }

  function drawList(name, ranked) {
    function choose(word) {
      close();
      onChoose(word);
    }
    const choices = ranked.map(({ word, left }) =>
      el(
        "button",
        { class: "button small", onclick: () => choose(word) },
        el("span", {}, word.toUpperCase()),
        " ",
        el("small", {}, t("hint.leaves", { left: figure(left) })),
      ),
    );
    const title = el("h3", {}, t(`hint.${name}`));
    return el("section", { class: name, hidden: ranked.length === 0 }, title, choices);
  }

  async function open() {
    if (host.view.hints === 0 && !(await host.confirmHint())) return;
    const waiting = el("p", {}, t("hint.thinking"));
    body.replaceChildren(waiting);
    dialog.showModal();
    try {
      await countHint();
      const guesses = [...host.view.player, ...host.view.computer];
      // The server gives its own advice where the settings change the words or the colours.
      const request = { guesses, rows: SUGGESTIONS, hard: host.view.rules.hardMode };
      const reply = host.view.advice ?? (await host.ask("assistant", request));
      if (!waiting.isConnected) return;
      body.replaceChildren(
        el("h2", {}, t("hint.left", { count: reply.left })),
        el(
          "div",
          { class: "suggestions" },
          drawList("possible", reply.possible),
          drawList("informative", reply.informative),
        ),
        el("p", { class: "aside" }, t(reply.left ? "hint.about" : "hint.none")),
      );
    } catch (error) {
      waiting.textContent = error.message;
    }
  }

  return { button, dialog, update };
}
