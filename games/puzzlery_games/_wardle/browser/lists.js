import { askLatest, drawPart, showFault } from "./asking.js";

const MOST_MEGABYTES = 1;
const MOST_WORDS = 30_000;

export const fold = (text) => text.replaceAll("İ", "i").toLowerCase().normalize("NFC");

/** One to a line, or parted by spaces or commas, or a JSON array. */
const wordsIn = (text) => text.match(/[^\s,;"'[\]]+/g) ?? [];

function decode(bytes) {
  // Without a byte-order mark, UTF-16 shows in the zero half of a line break or a Latin letter.
  const zero = bytes.indexOf(0);
  const isLittle = bytes[0] === 0xff && bytes[1] === 0xfe;
  const isBig = bytes[0] === 0xfe && bytes[1] === 0xff;
  if (isLittle || isBig || zero >= 0) {
    const encoding = isBig || (!isLittle && zero % 2 === 0) ? "utf-16be" : "utf-16le";
    return new TextDecoder(encoding).decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A list that is pasted or read from a file. `above` goes before its text. */
export function createListField(host, name, text, onChange, ...above) {
  const { el, t } = host;
  const label = t(`list.${name}`);
  const area = el("textarea", {
    rows: 4,
    "aria-label": label,
    placeholder: t("list.paste"),
    spellcheck: "false",
    oninput: onChange,
  });
  area.value = text;
  const picker = el("input", { type: "file", "aria-label": t("list.file", { label }), onchange: load });
  const own = el("div", { class: "own" }, el("div", { class: "field" }, area), picker);
  const element = drawPart(host, name, label, ...above, own);

  async function load() {
    const [file] = picker.files;
    if (!file) return;
    picker.value = "";
    const refuse = (key, most) =>
      showFault([element], { field: name, message: t(key, { name: file.name, most }) });
    if (file.size > MOST_MEGABYTES * 2 ** 20) return refuse("list.too-big", MOST_MEGABYTES);
    const read = decode(new Uint8Array(await file.arrayBuffer()));
    if (wordsIn(read).length > MOST_WORDS) return refuse("list.too-long", MOST_WORDS);
    area.value = read;
    onChange();
  }

  return { element, own, text: () => area.value, words: () => wordsIn(area.value) };
}

export function drawComparison(host) {
  const { el, t } = host;
  const sides = [createSide("first", "answers"), createSide("second", "allowed")];
  const parts = sides.map((side) => side.element);
  const output = el("div", { class: "pair differences" });
  const ask = askLatest(host, "compare", output, {
    onReply({ onlyFirst, onlySecond, shared }) {
      showFault(parts);
      output.replaceChildren(
        el("p", { role: "status" }, t("compare.shared", { count: shared })),
        drawOnly("first", onlyFirst),
        drawOnly("second", onlySecond),
      );
    },
    onRefusal(error) {
      output.replaceChildren(showFault(parts, error) ? "" : el("p", { class: "fault" }, error.message));
    },
  });

  function createSide(name, chosen) {
    const source = el(
      "select",
      { "aria-label": t(`compare.source.${name}`), onchange: compare },
      ["answers", "allowed", "own"].map((value) =>
        el("option", { value, selected: value === chosen }, t(`compare.${value}`)),
      ),
    );
    const field = createListField(host, name, "", compare, el("div", { class: "field" }, source));
    return { ...field, source };
  }

  function drawOnly(name, words) {
    const title = t(`compare.only.${name}`, { count: words.length });
    const list = { class: "words", tabindex: "0", role: "group", "aria-label": title };
    return el("div", {}, el("h3", {}, title), words.length > 0 && el("p", list, words.join(" ")));
  }

  function compare() {
    const [first, second] = sides.map(({ source, own, words }) => {
      own.hidden = source.value !== "own";
      return own.hidden ? source.value : words();
    });
    ask({ first, second });
  }

  return el(
    "details",
    { class: "card comparison", ontoggle: ({ target }) => target.open && compare() },
    el("summary", {}, t("compare")),
    el("div", { class: "stack" }, el("div", { class: "pair" }, parts), output),
  );
}
