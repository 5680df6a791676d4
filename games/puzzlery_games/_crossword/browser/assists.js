// Hints, checks and reveals: the moves that wait for the server's answer.

import { hintWords } from "./words.js";

/** @typedef {"cell" | "entry" | "grid"} Scope */

/**
 * How many hints the player holds, and the seconds until they regain one.
 * @param {NonNullable<import("./types.js").View["hints"]>} hints @param {number} seconds
 */
export function hintsHeld({ most, wait, fullAt }, seconds) {
  if (!wait) return { held: Number.POSITIVE_INFINITY, nextIn: 0 };
  const owed = Math.max(0, fullAt - seconds);
  return { held: Math.max(0, most - Math.ceil(owed / wait)), nextIn: Math.ceil(owed % wait || wait) };
}

/** @param {import("./types.js").Host} host @param {import("./solver.js").Solver} solver */
export function createAssists(host, solver) {
  const { t } = host;
  /** @type {Set<string>} So that a double click makes one move. */
  const waiting = new Set();

  /** Resolves to the result, or to nothing if the move was not made. @param {object} move */
  async function make(move) {
    const key = JSON.stringify(move);
    if (waiting.has(key)) return;
    waiting.add(key);
    try {
      for (;;) {
        await solver.sender.flush();
        if (host.complete) return;
        try {
          return (await host.move(move)).result;
        } catch (error) {
          const { code, message } = /** @type {Error & {code?: string}} */ (error);
          if (code !== "conflict") return void host.toast(message);
        }
      }
    } finally {
      waiting.delete(key);
      solver.refresh();
    }
  }

  /** @param {Scope} scope */
  function placesIn(scope) {
    if (scope === "grid") return "grid";
    return scope === "entry" ? solver.entry.cells : [solver.sheet.placeOf(solver.cell)];
  }

  return {
    async hint() {
      const { entry } = solver;
      const { hints } = host.view;
      if (!hints) return;
      if (!entry.hasHint) return host.toast(t("refused.no-hint"));
      if (!entry.hint) {
        const { held, nextIn } = hintsHeld(hints, host.seconds());
        if (!held) return host.toast(t("hint.wait", { count: nextIn }));
        if (!hints.taken && !(await host.confirmHint())) return;
        if (!(await make({ hint: entry.id }))) return;
      }
      host.announce(hintWords(host, solver.sheet.entry(entry.id)));
    },

    /** @param {Scope} scope */
    async check(scope) {
      const result = await make({ check: placesIn(scope) });
      const count = result?.wrong?.length;
      if (result) host.toast(count ? t("check.wrong", { count }) : t("check.right"));
    },

    /** @param {Scope} scope */
    async reveal(scope) {
      const cells = scope === "entry" ? solver.entry.path : [solver.cell];
      if (!(await make({ reveal: placesIn(scope) })) || host.complete) return;
      const letters = cells.map((cell) => solver.sheet.contents[cell].letter).join(" ");
      host.announce(t("reveal.done", { letters }));
    },
  };
}
