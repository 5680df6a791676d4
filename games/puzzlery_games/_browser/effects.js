const CONFETTI = 28;
const FILLS = ["sun", "mint", "sky", "rose", "lilac", "tangerine"];
const CELEBRATION_MS = 1300;

/** Plays one of the style sheet's effects from its start. */
export function play(element, effect) {
  delete element.dataset.effect;
  element.getBoundingClientRect(); // Without a layout in between, a repeat would not restart.
  element.dataset.effect = effect;
}

/** A beat between animations, which is skipped when nobody would see them. */
export async function pause(host, milliseconds) {
  if (host.reducedMotion || document.hidden) return;
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export async function throwConfetti(host, element) {
  if (host.reducedMotion) return;
  const confetti = host.el("div", { class: "confetti" });
  for (let count = 0; count < CONFETTI; count++) {
    const piece = confetti.appendChild(host.el("i"));
    piece.style.setProperty("--fill", `var(--${FILLS[count % FILLS.length]})`);
    piece.style.setProperty("--angle", `${count / CONFETTI}turn`);
    piece.style.setProperty("--reach", 0.4 + 0.6 * Math.random());
  }
  element.append(confetti);
  await new Promise((resolve) => setTimeout(resolve, CELEBRATION_MS));
  confetti.remove();
}
