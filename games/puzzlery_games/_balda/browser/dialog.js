/** A question over the game. Each choice is `{label, about, disabled, run}`. */
export function createDialog({ el, t }) {
  const element = el("dialog", { class: "card balda-dialog", closedby: "any" });

  function drawChoice({ label, about, disabled, run }) {
    function onclick() {
      element.close();
      run?.();
    }
    const style = run ? "button primary" : "button";
    return el("button", { class: style, disabled, onclick }, label, about && el("small", {}, about));
  }

  function ask(title, about, choices) {
    element.setAttribute("aria-label", title);
    element.replaceChildren(
      el("h2", {}, title),
      el("p", {}, about),
      el("div", {}, [...choices, { label: t("cancel") }].map(drawChoice)),
    );
    element.showModal();
  }

  return { element, ask };
}
