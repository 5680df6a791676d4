import { pause, play } from "../shared/effects.js";
import { describeGuess } from "./tiles.js";

const FLIP_MS = 150;
const KEY_MS = 200;

/** One side's rows. */
export function createGrid(host, side, ...heading) {
  const { el, t } = host;
  const { guesses: height, wordLength } = host.view.rules;
  const rows = Array.from({ length: height }, () =>
    el(
      "div",
      { class: "letters", "data-part": "row", role: "img" },
      ...Array.from({ length: wordLength }, () => el("span", { class: "letter", "data-part": "tile" })),
    ),
  );
  const title = el("h2", { id: `${side}-heading` }, ...heading);
  const element = el("section", { class: `grid ${side}`, "aria-labelledby": title.id }, title, rows);

  function write(index, word = "", marks = []) {
    const row = rows[index];
    if (!row) return;
    [...row.children].forEach((tile, place) => {
      tile.replaceChildren(word[place] ? el("span", { "data-part": "letter" }, word[place]) : "");
      tile.dataset.letter = word[place] ?? "";
      tile.dataset.mark = marks[place] ?? "";
    });
    row.setAttribute("aria-label", describeGuess(host, { word, marks }) || t("empty-row"));
  }

  function type(index, word) {
    write(index, word);
    if (rows[index]) play(rows[index].children[word.length - 1], "pop");
  }

  return {
    element,
    write,
    type,
    play: (index, effect) => play(rows[index], effect),

    draw(guesses) {
      rows.forEach((_, index) => write(index, guesses[index]?.word, guesses[index]?.marks));
    },

    expose(lies = []) {
      for (const [row, place] of lies) rows[row].children[place].dataset.lie = "";
    },

    point(index) {
      rows.forEach((row, each) => row.classList.toggle("current", each === index));
    },

    async typeOut(index, word) {
      for (let length = 1; length <= wordLength; length++) {
        type(index, word.slice(0, length));
        await pause(host, KEY_MS);
      }
    },

    async reveal(index, { word, marks }) {
      for (let place = 0; place < wordLength; place++) {
        write(index, word, marks.slice(0, place + 1));
        play(rows[index].children[place], "flip");
        await pause(host, FLIP_MS);
      }
      await pause(host, FLIP_MS);
    },
  };
}
