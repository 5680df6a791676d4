/** From the least that a mark can say of a letter to the most. */
export const MARKS = ["absent", "present", "correct"];

export function describe({ t }, letter, mark) {
  const capital = letter.toUpperCase();
  return mark ? t(`mark.${mark}`, { letter: capital }) : capital;
}

export function describeGuess(host, { word, marks }) {
  if (marks.length && host.view?.rules?.colours === "counted") {
    const [absent, present, correct] = MARKS.map((kind) => marks.filter((m) => m === kind).length);
    return host.t("counted", { word: word.toUpperCase(), correct, present, absent });
  }
  return [...word].map((letter, index) => describe(host, letter, marks[index])).join("; ");
}

/** A marked word, read out as one picture. */
export function drawWord(host, guess) {
  const { el } = host;
  return el(
    "span",
    { class: "letters", role: "img", "aria-label": describeGuess(host, guess) },
    ...[...guess.word].map((letter, index) =>
      el("span", { class: "letter", "data-mark": guess.marks[index] }, letter),
    ),
  );
}

export const figure = (number, digits = 1) =>
  number.toLocaleString(undefined, { maximumFractionDigits: digits });
