import { figure } from "./tiles.js";

const SCORES = {
  frequency: (points) => figure(points, 0),
  elimination: (share) => `${figure(share * 100)}%`,
  entropy: (bits) => figure(bits, 2),
  lookahead: (guesses) => figure(guesses, 3),
};

function drawChoice({ el }, word, style, onChoose) {
  return el("button", { class: style, onclick: () => onChoose(word) }, word.toUpperCase());
}

export function drawHeadline(host, reply, onChoose) {
  const { el, t } = host;
  const { headline, left, total, narrowed, possible, others, othersLeft } = reply;
  const { kind, words } = headline;
  const shown = kind === "best" ? words.slice(0, 1) : words;
  const ties = words.length - shown.length;
  const choices = (listed, style) =>
    el("div", { class: "actions" }, listed.map((word) => drawChoice(host, word, style, onChoose)));
  const parts = [
    el("h2", {}, t(`headline.${kind}`, { count: words.length })),
    left > 0 && choices(shown, "button"),
    el(
      "p",
      {},
      t(left ? "left" : "left.none", { count: left, total }),
      ties > 0 && t("ties", { count: ties }),
      narrowed && t("narrowed"),
    ),
  ];
  if (kind === "best" && left === possible.length) {
    parts.push(el("h3", {}, t("table.possible")), choices(possible.map(({ word }) => word), "chip"));
  }
  if (kind !== "best" && othersLeft > 0) {
    parts.push(el("h3", {}, t("others", { count: othersLeft })), choices(others, "chip"));
  } else if (kind === "last") {
    parts.push(el("p", {}, t("others.none")));
  }
  return parts.filter(Boolean);
}

export function drawTable(host, name, ranked, strategy, onChoose) {
  const { el, t } = host;
  const titles = [t("table.word"), t(`score.${strategy}`), t("table.left"), t("table.percent")];
  const rows = ranked.map(({ word, score, left, percentLeft }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, drawChoice(host, word, "chip", onChoose)),
      el("td", {}, score === null ? "–" : SCORES[strategy](score)),
      el("td", {}, figure(left)),
      el("td", {}, `${figure(percentLeft)}%`),
    ),
  );
  return el(
    "div",
    { class: `card ranking ${name}`, hidden: ranked.length === 0 },
    el(
      "table",
      {},
      el("caption", {}, t(`table.${name}`)),
      el("thead", {}, el("tr", {}, titles.map((title) => el("th", { scope: "col" }, title)))),
      el("tbody", {}, rows),
    ),
  );
}

/** A list whose items are drawn as bars, so it reads aloud as it stands. */
export function drawChart({ el, t }, letters) {
  const bars = letters.map(({ letter, count, known }) => {
    const capital = letter.toUpperCase();
    const name = known ? t(`mark.${known}`, { letter: capital }) : capital;
    const bar = el(
      "li",
      { title: t("chart.bar", { name, count }) },
      el("span", { class: "visually-hidden" }, t("chart.bar", { name, count })),
      el("small", { "aria-hidden": "true" }, figure(count)),
      el("i", { "data-known": known }),
      el("span", { class: "letter", "data-mark": known, "aria-hidden": "true" }, letter),
    );
    bar.style.setProperty("--share", count / letters[0].count);
    return bar;
  });
  return el(
    "section",
    { class: "card chart", hidden: letters.length === 0 },
    el("h2", {}, t("chart")),
    el("ol", {}, bars),
  );
}
