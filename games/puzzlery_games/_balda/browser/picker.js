const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };
const ROWS = 3;

/** The whole alphabet with its values, as one tab stop, and a key that undoes the last step. */
export function createPicker(host, onPick, onUndo) {
  const { el, t } = host;
  const { alphabet, values, language } = host.view;
  const keys = [...alphabet].map((letter, index) =>
    el(
      "button",
      {
        "data-letter": letter,
        "aria-label": t("letter", { letter: letter.toUpperCase(), count: values[letter] }),
        tabindex: index === 0 ? "0" : "-1",
        onclick: () => onPick(letter),
        onfocus: () => keys.forEach((key, each) => (key.tabIndex = each === index ? 0 : -1)),
        onkeydown(event) {
          if (!(event.key in STEPS)) return;
          event.preventDefault();
          keys[Math.max(0, Math.min(keys.length - 1, index + STEPS[event.key]))].focus();
        },
      },
      el("span", { lang: language }, letter),
      el("small", {}, values[letter]),
    ),
  );
  const undo = el("button", { class: "undo", tabindex: "-1", "aria-label": t("erase"), onclick: onUndo }, "⌫");
  const element = el("div", { class: "picker", role: "toolbar", "aria-label": t("picker") }, keys, undo);
  element.style.setProperty("--keys", Math.ceil((keys.length + 1) / ROWS));
  return element;
}
