// The row of buttons above the grid.

import { hintsHeld } from "./assists.js";
import { drawIcon } from "./icons.js";

/** @typedef {"pencil" | "rebus" | "hint" | "check" | "list" | "zoom" | "more"} Tool */

/**
 * @param {import("./types.js").Host} host @param {import("./solver.js").Solver} solver
 * @param {Record<Tool, () => unknown>} actions
 */
export function createToolbar(host, solver, actions) {
  const { el, t } = host;
  /** @param {Tool} name @param {import("./icons.js").Icon} icon */
  const drawTool = (name, icon, label = t(`tool.${name}`)) =>
    el("button", { "data-tool": name, onclick: () => actions[name]() }, drawIcon(icon), el("span", {}, label));
  const tools = {
    pencil: drawTool("pencil", "pencil"),
    rebus: drawTool("rebus", "rebus"),
    hint: drawTool("hint", "hint"),
    check: drawTool("check", "check", t(host.view.canCheck ? "tool.check" : "reveal")),
    list: drawTool("list", "list"),
    zoom: drawTool("zoom", "in"),
    more: drawTool("more", "more"),
  };
  const count = tools.hint.appendChild(el("b", { "aria-hidden": "true" }));
  const element = el("div", { class: "tools", role: "group", "aria-label": t("tools") }, Object.values(tools));
  tools.check.ariaHasPopup = tools.more.ariaHasPopup = "dialog";

  function drawHints() {
    const { hints, solved } = host.view;
    tools.hint.hidden = solved || !hints;
    if (!hints) return;
    const { held, nextIn } = hintsHeld(hints, host.seconds());
    tools.hint.ariaDisabled = String(!solver.entry.hasHint);
    count.hidden = !Number.isFinite(held);
    count.textContent = held ? String(held) : t("hint.seconds", { count: nextIn });
    count.toggleAttribute("data-waiting", !held);
    tools.hint.ariaLabel = count.hidden ? null : t("hint.held", { count: held });
  }
  setInterval(drawHints, 500);

  return {
    element,

    /** @param {boolean} isListing */
    draw(isListing) {
      const { solved, canCheck, canReveal } = solver.sheet.view;
      tools.pencil.hidden = tools.rebus.hidden = solved;
      tools.check.hidden = solved || !(canCheck || canReveal);
      tools.pencil.ariaPressed = String(solver.pencil);
      tools.list.ariaPressed = String(isListing);
      drawHints();
    },

    /** @param {"in" | "out" | null} offer */
    drawZoom(offer) {
      tools.zoom.hidden = !offer;
      if (!offer) return;
      tools.zoom.firstChild?.replaceWith(drawIcon(offer));
      tools.zoom.title = t(`zoom.${offer}`);
    },
  };
}
