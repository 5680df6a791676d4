// A player's own dictionary.

import { call, ensurePlayer } from "./api.js";
import { el } from "./dom.js";
import { t } from "./text.js";

const [form, alert, status, mine] = ["add", "alert", "status", "mine"].map((id) =>
  document.getElementById(id),
);
const { list: chooser, word: input } = form.elements;
const address = (list, word) => `/api/v1/me/words/${list}/${encodeURIComponent(word)}`;

async function change(work) {
  alert.hidden = true;
  try {
    const done = await work();
    draw((await call("GET", "/api/v1/me/words")).words, done);
  } catch (error) {
    Object.assign(alert, { textContent: error.message, hidden: false });
  }
}

function draw(words, done = "") {
  const count = words.length ? t("words.count", { count: words.length }) : t("words.mine.none");
  status.textContent = `${done} ${count}`.trim();
  const cards = [...chooser.options].flatMap(({ value, text }) => {
    const chips = words.filter(({ list }) => list === value).map(drawWord);
    const card = { class: "card banded stack hue-sky" };
    return chips.length ? el("section", card, el("h2", {}, text), el("ul", { class: "chips" }, chips)) : [];
  });
  mine.replaceChildren(...cards);
}

function drawWord({ list, word }) {
  const onclick = () =>
    change(async () => {
      await call("DELETE", address(list, word));
      chooser.focus({ preventScroll: true });
      return t("words.removed", { word });
    });
  const button = { class: "chip", "aria-label": t("words.removeWord", { word }), onclick };
  return el("li", {}, el("button", button, `${word} ×`));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  change(async () => {
    // Such text would be read as part of the address.
    if (/[/.]|^\s*$/.test(input.value)) throw new Error(t("words.lettersOnly"));
    await ensurePlayer();
    const { word } = await call("PUT", address(chooser.value, input.value));
    input.value = "";
    return t("words.added", { word });
  });
});

if ("known" in form.dataset) change(() => "");
else draw([]);
