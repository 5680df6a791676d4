export function mount(root, host) {
  const { el, t } = host;
  const input = el("input", { type: "number", min: 1, max: host.view.highest, required: "" });
  const button = el("button", { class: "button primary" }, t("guess"));
  const form = el("form", { onsubmit: submit }, el("label", {}, t("number"), input), button);
  const status = el("p");
  const guesses = el("ol");
  root.append(form, status, guesses);

  const describe = ({ guess, answer }) => t(`answer.${answer}`, { guess });

  function update(view) {
    const isOver = view.secret !== null;
    input.disabled = button.disabled = isOver;
    status.textContent = isOver ? t("secret", view) : t("left", { count: view.left });
    guesses.replaceChildren(...view.guesses.map((each) => el("li", {}, describe(each))));
  }

  async function submit(event) {
    event.preventDefault();
    const guess = input.valueAsNumber;
    input.value = "";
    try {
      const { result, view } = await host.move({ guess });
      update(view);
      host.announce(describe({ guess, answer: result.answer }));
    } catch (refusal) {
      host.toast(refusal.message);
    }
  }

  update(host.view);
  return { update };
}
