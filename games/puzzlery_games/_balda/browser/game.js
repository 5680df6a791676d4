import { play, throwConfetti } from "../shared/effects.js";
import { findLetter, watchKeys, watchText } from "../shared/typing.js";
import { createBoard } from "./board.js";
import { createDialog } from "./dialog.js";
import { Draft } from "./draft.js";
import { createPicker } from "./picker.js";
import { describeTurn, markOf, replay } from "./replay.js";
import { createSide, nameOf, ownSeat, sideOf } from "./sides.js";

const BONUSES = ["add", "change"];
const MOST_TRIED = 10;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const stampOf = ({ turns, rows }) => `${turns.length}:${rows.join("")}`;

export function mount(root, host) {
  const { el, t } = host;
  const seat = ownSeat(host);
  const alphabet = [...host.view.alphabet];
  const playing = new AbortController();
  const saved = host.memory.get();
  // The view on show, which lags behind the host's while a turn is acted out.
  let { view } = host;
  let draft = new Draft(view, saved?.stamp === stampOf(view) ? saved.draft : {});
  let tried = saved?.tried ?? [];
  let [queue, jobs] = [Promise.resolve(), 0];

  const board = createBoard(host, {
    onTap: (cell) => edit(() => draft.tap(cell)),
    onDrag: (cell, start) => isMyTurn() && edit(() => draft.drag(cell, start)),
  });
  const undo = () => edit(() => draft.undo());
  function pick(letter) {
    edit(() => draft.pick(letter));
    board.focus();
  }
  const picker = createPicker(host, pick, undo);
  const sides = [seat, 1 - seat].map((each) => createSide(host, each));
  const dialog = createDialog(host);
  const [status, line] = [el("p", { class: "status" }), el("p", { class: "line" })];
  const field = el("input", {
    class: "visually-hidden",
    tabindex: "-1",
    "aria-label": t("field"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const buttons = Object.entries({ undo, bonus: offerBonuses, pass: offerPass, submit }).map(
    ([name, onclick]) =>
      el("button", { class: `button small ${name === "submit" ? "primary" : ""}`, onclick }, t(name)),
  );
  buttons[1].hidden = !view.rules.hints;
  const table = el(
    "div",
    { class: "balda" },
    field,
    el("div", { class: "sides" }, sides.map((side) => side.element)),
    board.element,
    status,
    line,
    picker,
    el("div", { class: "controls" }, buttons),
  );

  const isMyTurn = () => jobs === 0 && !view.over && !host.match?.ending && view.turn === seat;
  const remember = () => host.memory.set({ stamp: stampOf(view), draft: draft.saved, tried });
  const say = (stage) => t(`stage.${stage}`, { name: nameOf(host, 1 - seat) });

  function stageNow() {
    if (view.over) return view.winner === null ? "drawn" : view.winner === seat ? "won" : "lost";
    if (host.match?.ending && host.match.ending !== "played") return host.match.ending;
    if (view.turn !== seat && host.match?.names[view.turn] === null) return "unseated";
    return view.turn === seat ? draft.stage : "thinking";
  }

  function setStage(stage) {
    table.dataset.stage = stage;
    status.textContent = say(stage);
    // Not `disabled`, which would drop the keyboard's place on every turn.
    for (const button of buttons) button.setAttribute("aria-disabled", !isMyTurn());
  }

  function drawLine(side, word = "", note = "") {
    line.dataset.side = word ? side : "";
    line.style.setProperty("--length", word.length);
    line.replaceChildren(el("b", { lang: view.language }, word), " ", el("span", {}, note));
  }

  function drawScene(scene, stage, turn, canChoose) {
    for (const side of sides) side.draw(scene);
    setStage(stage);
    board.draw(scene.letters, markOf(host, turn), canChoose);
    if (!turn) return drawLine();
    if (!turn.word) return drawLine(null, "", describeTurn(host, turn));
    const points = turn.partial ? "" : `+${turn.points}`;
    drawLine(sideOf(host, turn.seat), turn.word.slice(0, turn.path.length), points);
  }

  function draw() {
    const { letters, cell, path, word, bonus } = draft;
    const canChoose = (each) => isMyTurn() && !draft.letter && draft.canChoose(each);
    drawScene({ ...view, letters }, stageNow(), view.turns.at(-1), canChoose);
    if (view.over) playing.abort();
    if (cell === null && !bonus) return;
    board.draw(letters, { side: "own", cell, path }, canChoose);
    if (bonus) drawLine("own", "", t("bonus.cost"));
    else drawLine("own", word, word && draft.working);
  }

  function refuse(message) {
    play(line, "shake");
    host.toast(message);
  }

  function edit(change) {
    if (!isMyTurn()) return;
    const before = { ...draft.saved, stage: draft.stage };
    const complaint = change();
    remember();
    draw();
    if (complaint) return refuse(t(complaint));
    const { letter, word, points, stage } = draft;
    if (letter && letter !== before.letter) {
      board.pop(draft.cell);
      host.announce(`${letter.toUpperCase()}. ${say(stage)}`);
    } else if (word) {
      host.announce(t("letter", { letter: word.toUpperCase(), count: points }));
    } else if (stage !== before.stage || before.path.length) {
      host.announce(say(stage));
    }
  }

  function type(character) {
    if (!/\p{L}/u.test(character)) return;
    const letter = alphabet[findLetter(alphabet, character)];
    edit(() => (letter ? draft.type(letter, board.cursor()) : `foreign.${view.language}`));
  }

  /** Runs jobs one at a time, with the controls at rest until the last is done. */
  function enqueue(job) {
    jobs++;
    const done = queue.then(job).finally(() => --jobs === 0 && draw());
    queue = done.catch(reportError);
  }

  async function show(latest) {
    const [first, isSame] = [view.turns.length, stampOf(latest) === stampOf(view)];
    if (latest.turns.length < first) return;
    await replay(host, latest, first, { board, drawScene });
    view = latest;
    if (isSame) return;
    draft = new Draft(view);
    remember();
    const turns = view.turns.slice(first).map((turn) => describeTurn(host, turn));
    const scores = t("said.scores", { own: view.scores[seat], rival: view.scores[1 - seat] });
    host.announce([...(turns.length ? [...turns, scores] : [t("said.bonus")]), say(stageNow())].join(" "));
  }

  function send(move) {
    const { word } = draft;
    enqueue(async () => {
      setStage("sending");
      try {
        const reply = await host.move(move);
        if (move.tried) tried = [];
        await show(reply.view);
      } catch (error) {
        if (!error.code) throw error;
        if (error.code === "not-a-word") tried = [...new Set([...tried, word])].slice(-MOST_TRIED);
        remember();
        refuse(error.message);
      }
    });
  }

  function submit() {
    if (!isMyTurn()) return;
    if (draft.fault) return refuse(t(draft.fault, { count: view.rules.shortestWord }));
    send({ ...draft.move, ...(!draft.bonus && tried.length > 0 && { tried }) });
  }

  function offerPass() {
    if (!isMyTurn()) return;
    const about = t(view.turns.at(-1)?.word === null ? "pass.ends" : "pass.about");
    const run = () => isMyTurn() && send({ pass: true });
    dialog.ask(t("pass.title"), about, [{ label: t("pass.confirm"), run }]);
  }

  function offerBonuses() {
    if (!isMyTurn()) return;
    const choices = BONUSES.map((bonus) => {
      const disabled = !view.bonuses[seat].includes(bonus);
      async function run() {
        if (view.bonuses[seat].length === BONUSES.length && !(await host.confirmHint())) return;
        edit(() => void (draft = new Draft(view, { bonus })));
        board.focus();
      }
      return { label: t(`bonus.${bonus}`), about: disabled && t("bonus.used"), disabled, run };
    });
    dialog.ask(t("bonus.title"), t("bonus.about"), choices);
  }

  const tapCursor = () => edit(() => draft.tap(board.cursor()));
  const keys = {
    " ": tapCursor,
    Enter: () => (draft.word || draft.stage === "confirm" ? submit() : tapCursor()),
    Backspace: undo,
    Escape: () => edit(() => draft.clear()),
  };

  function press(event) {
    const { key, target } = event;
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const isOnBoard = target === field || target === document.body || board.element.contains(target);
    const isUndoing = (key === "Backspace" || key === "Escape") && table.contains(target);
    if (!(isOnBoard || isUndoing) || !(key in ARROWS || key in keys)) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (key in ARROWS) board.step(...ARROWS[key]);
    else keys[key]();
  }

  async function celebrate() {
    await queue;
    if (view.winner === seat) await throwConfetti(host, table);
  }

  watchText(field, type);
  watchKeys(field, {}, () => field.focus({ preventScroll: true }), playing.signal);
  document.addEventListener("keydown", press, { signal: playing.signal });
  root.append(table, dialog.element);
  if (draft.cell !== null) board.point(draft.cell);
  draw();
  return { update: (latest) => enqueue(() => show(latest)), celebrate };
}
