// Fills the help with the picture and the three lines that a game's help.js gives.

import { draw } from "./diagram.js";
import { el } from "./dom.js";
import { translator } from "./text.js";

/** @param {{help: string | null, text: object, settings: object, isMatch: boolean}} setup */
export async function drawHelp({ help, text, settings, isMatch }) {
  if (!help) return;
  try {
    const { explain } = await import(help);
    const { picture, lines } = explain({ t: translator(text), settings, isMatch, draw });
    document.getElementById("help-picture")?.replaceChildren(picture);
    document.getElementById("help-lines")?.replaceChildren(...lines.map((/** @type {string} */ line) => el("li", {}, line)));
  } catch (error) {
    // A fault in the picture must not keep anyone from the rules, or from the game.
    document.getElementById("help-more")?.setAttribute("open", "");
    reportError(error);
  }
}
