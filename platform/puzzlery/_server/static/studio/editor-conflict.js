// Both versions of a file that someone else saved first.

import { call } from "../api.js";
import { agrees } from "../confirming.js";
import { el } from "../dom.js";
import { EDITOR } from "./editor-drafts.js";

function version(title, text, changed) {
  const marked = new Set(changed);
  const lines = el("pre", { tabindex: 0, role: "group", "aria-label": title });
  for (const [index, line] of (text ?? "This version deletes the file.").split("\n").entries()) {
    lines.append(marked.has(index) ? el("mark", {}, line) : line, "\n");
  }
  requestAnimationFrame(() => (lines.scrollTop = (lines.querySelector("mark")?.offsetTop ?? 0) - 60));
  return el("div", {}, el("h3", {}, title), lines);
}

/** `choose(text)` hears which text goes on top of their version. */
export async function conflictCard(path, draft, theirs, choose) {
  const texts = { base: draft.base ?? "", mine: draft.text ?? "", theirs: theirs ?? "" };
  const compared = await call("POST", `${EDITOR}/compare`, { path, ...texts });
  const canJoin = compared.merged !== null && draft.text !== null && theirs !== null;
  const overlap = compared.conflicts.length ? `You both changed ${compared.conflicts.join(", ")}.` : "Your changes cannot be joined.";
  const button = (label, text, question, effect) => {
    const onclick = async () => (!question || (await agrees(question, label, effect))) && choose(text);
    return el("button", { class: `button ${question ? "" : "primary"}`, onclick }, label);
  };
  return el(
    "section",
    { class: "card stack", "aria-label": `Conflict in ${path}` },
    el("h2", {}, `Someone else saved ${path} while you worked`),
    el("p", {}, canJoin ? "You changed different things, so both changes can be kept." : `${overlap} Copy what you need from their version into yours, then keep yours.`),
    el("div", { class: "editor-versions" }, version("Their version", theirs, compared.theirs), version("Your version", draft.text, compared.mine)),
    el(
      "div",
      { class: "actions" },
      canJoin && button("Keep both changes", compared.merged),
      button("Keep my version", draft.text, `Keep your version of ${path}?`, "Your next save will replace their version, which stays in History."),
      button("Take their version", theirs, `Throw away your changes to ${path}?`, "They cannot be brought back."),
    ),
  );
}
