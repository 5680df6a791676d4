import { createRack } from "../shared/rack.js";

export function mount(root, host) {
  const { el, t } = host;
  const { columns } = host.view;
  const pending = new Set();

  const rack = createRack(host, {
    letters: columns,
    rows: host.memory.get()?.rows ?? columns.map((letters) => Math.floor(letters.length / 2)),
    onSlide: () => host.memory.set({ rows: rack.rows() }),
    onEnter: guess,
  });
  const heading = el("h2", { id: "guesses-heading" });
  const guesses = el("ol", { class: "guesses", tabindex: "0", "aria-labelledby": heading.id });
  const legend = el("p", { class: "legend" }, t("legend"));
  const prompt = el("p", { class: "prompt" }, t("prompt"));
  const button = el("button", { class: "button primary", onclick: guess }, t("guess"));
  const panel = el("div", { class: "panel" }, heading, legend, prompt, guesses, button);

  async function guess() {
    const word = rack.word();
    rack.rewind();
    if (pending.has(word)) return;
    pending.add(word);
    try {
      const { result, view } = await host.move({ word });
      update(view);
      guesses.scrollTop = 0;
      guesses.firstChild.dataset.effect = "arrive";
      if (!view.solved) rack.play("hop");
      host.announce(t(view.solved ? "solved" : "result", { word, count: result.correct }));
    } catch (error) {
      if (!error.code) throw error;
      rack.play("shake");
      host.toast(error.message);
    } finally {
      pending.delete(word);
    }
  }

  function drawGuess({ word, correct }) {
    return el(
      "li",
      { "data-correct": String(correct), "data-found": correct === columns.length },
      el("span", { class: "word" }, word),
      el("b", { class: "count" }, String(correct)),
      el("span", { class: "visually-hidden" }, t("in-place")),
    );
  }

  function drawAward({ score, medal }) {
    return el(
      "p",
      { class: "award", "data-effect": "arrive", "data-medal": String(medal) },
      el("b", {}, score.toLocaleString(undefined, { maximumFractionDigits: 2 })),
      el("span", {}, t(`medal.${medal}`)),
    );
  }

  function update(view) {
    const zeros = view.guesses.filter(({ correct }) => correct === 0);
    rack.mark((column, row, letter) =>
      zeros.some(({ word }) => word[column] === letter) ? "ruled-out" : null,
    );
    heading.textContent = t("guesses", { count: view.guesses.length });
    guesses.replaceChildren(...view.guesses.map(drawGuess).reverse());
    guesses.hidden = legend.hidden = view.guesses.length === 0;
    prompt.hidden = !guesses.hidden;
    if (view.solved) {
      rack.spell(view.guesses.at(-1).word);
      rack.lock();
      button.replaceWith(drawAward(view));
    }
  }

  panel.style.setProperty("--letters", columns.length);
  root.append(rack.element, panel);
  update(host.view);
  rack.invite();
  return { update, celebrate: rack.celebrate };
}
