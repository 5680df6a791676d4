import { drawPart, showFault } from "./asking.js";
import { fold } from "./lists.js";
import { describe, MARKS } from "./tiles.js";

const MOST_GUESSES = 30;

/** Whole guesses, whose tiles are pressed through the colours. */
export function createGuesses(host, guesses, onChange) {
  const { el, t } = host;
  let length;
  const list = el("ol", { class: "guesses" });
  const entry = el("input", {
    "aria-label": t("guess"),
    placeholder: t("guess"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const form = el(
    "form",
    { class: "field entry", onsubmit: submit },
    entry,
    el("button", { class: "button primary" }, t("guess.add")),
  );
  const about = el("p", { class: "aside" }, t("guess.about"));
  const element = drawPart(host, "guesses", t("guesses"), list, form, about);

  // Guesses of another length wait out of sight, so editing a word list loses none of them.
  const current = () => guesses.filter(({ marks }) => marks.length === length);
  const refuse = (message) => showFault([element], { field: "guesses", message });

  function submit(event) {
    event.preventDefault();
    const word = fold(entry.value.trim());
    if ([...word].length !== length || /[^\p{L}\p{M}]/u.test(word)) {
      refuse(t("guess.length", { length }));
    } else if (add(word)) {
      entry.value = "";
    }
  }

  /** The colours that earlier guesses make certain, to save presses. */
  function knownMarks(word) {
    const letters = [...word];
    const tiles = current().flatMap(({ word, marks }) =>
      [...word].map((letter, place) => ({ letter, place, mark: marks[place] })),
    );
    const isGreen = letters.map((letter, place) =>
      tiles.some((tile) => tile.letter === letter && tile.place === place && tile.mark === "correct"),
    );
    return letters.map((letter, place) => {
      if (isGreen[place]) return "correct";
      const isClaimed = letters.some((other, at) => other === letter && (at < place || isGreen[at]));
      const isKnown = tiles.some((tile) => tile.letter === letter && tile.mark !== "absent");
      return isKnown && !isClaimed ? "present" : "absent";
    });
  }

  function add(word) {
    if (current().length === MOST_GUESSES) {
      refuse(t("guess.too-many", { most: MOST_GUESSES }));
      return false;
    }
    guesses.push({ word, marks: knownMarks(word) });
    draw();
    list.lastChild.querySelector("button").focus();
    onChange();
    return true;
  }

  function drawTile({ marks }, letter, place) {
    const tile = el("button", { class: "letter", onclick: advance }, letter);
    function paint() {
      tile.dataset.mark = marks[place];
      tile.setAttribute("aria-label", describe(host, letter, marks[place]));
    }
    function advance() {
      marks[place] = MARKS[(MARKS.indexOf(marks[place]) + 1) % MARKS.length];
      paint();
      onChange();
    }
    paint();
    return tile;
  }

  function drawGuess(guess) {
    const word = guess.word.toUpperCase();
    const tiles = [...guess.word].map((letter, place) => drawTile(guess, letter, place));
    function remove() {
      guesses.splice(guesses.indexOf(guess), 1);
      draw();
      form.lastChild.focus();
      onChange();
    }
    const label = t("guess.remove", { word });
    return el(
      "li",
      {},
      el("div", { class: "letters", role: "group", "aria-label": word }, tiles),
      el("button", { class: "button round", "aria-label": label, onclick: remove }, "×"),
    );
  }

  function draw() {
    list.replaceChildren(...current().map(drawGuess));
  }

  return {
    element,
    add,
    current,

    resize(letters) {
      length = letters;
      list.style.setProperty("--length", length);
      draw();
    },
  };
}

/** Green and yellow boxes for each place, and one field of greys, which write into `letters`. */
export function createBoxes(host, letters, onChange) {
  const { el, t } = host;
  const rows = { greens: el("div", { class: "boxes" }), yellows: el("div", { class: "boxes" }) };
  const greys = el("div", { class: "boxes" });
  let length;

  function drawBox(holder, key, attributes) {
    const box = el("input", {
      ...attributes,
      value: holder[key],
      placeholder: " ",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput({ isComposing }) {
        if (!isComposing) read();
      },
      oncompositionend: read,
    });
    function read() {
      // A green box holds one letter, so a new one replaces the old.
      if (holder === letters.greens) box.value = [...fold(box.value.trim())].at(-1) ?? "";
      holder[key] = fold(box.value).replace(/[\s,]/g, "");
      onChange();
    }
    return box;
  }

  const places = (make) => Array.from({ length }, (_, place) => make(place));

  return {
    parts: Object.entries({ ...rows, greys }).map(([name, row]) => drawPart(host, name, t(name), row)),

    current: () => ({
      greens: places((place) => letters.greens[place] ?? ""),
      yellows: places((place) => letters.yellows[place] ?? ""),
      greys: letters.greys,
    }),

    resize(count) {
      length = count;
      for (const [name, row] of Object.entries(rows)) {
        const label = (place) => ({ "aria-label": t(`${name}.box`, { number: place + 1 }) });
        row.replaceChildren(...places((place) => drawBox(letters[name], place, label(place))));
      }
      greys.replaceChildren(drawBox(letters, "greys", { "aria-label": t("greys") }));
    },
  };
}
