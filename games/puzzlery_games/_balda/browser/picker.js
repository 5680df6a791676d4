const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

/** The alphabet with its values. It is one tab stop, and scrolls where it does not fit. */
export function createPicker(host, onPick) {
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
  const element = el("div", { class: "picker", role: "toolbar", "aria-label": t("picker") }, keys);
  // A plain mouse has no sideways wheel.
  element.addEventListener("wheel", ({ deltaY }) => (element.scrollLeft += deltaY), { passive: true });
  return element;
}
