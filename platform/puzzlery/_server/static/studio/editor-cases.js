// Test cases on the Edit page: making one from the Try pane, and showing how they went.

import { call } from "../api.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("case-form"));
const name = /** @type {HTMLInputElement} */ (document.getElementById("case-name"));
const outcome = /** @type {HTMLElement} */ (document.getElementById("case-outcome"));
const results = /** @type {HTMLElement} */ (document.getElementById("case-results"));

/** @param {string} path */
export const isCaseFile = (path) => path.startsWith("tests/");

/** @param {number} revision */
export async function showCaseResults(revision) {
  results.innerHTML = await call("GET", `/internal/studio/cases?revision=${revision}`, undefined, undefined);
  outcome.textContent = "";
  // The Save button stays in view as the page scrolls, and this does not.
  results.querySelector(".cases")?.scrollIntoView({ block: "center" });
}

/** @param {(name: string) => Promise<string>} add Resolves to the path of the file that gained it. */
export function offerAddingCase(add) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const path = await add(name.value.trim());
      outcome.textContent = `Added to ${path}. Save to staging to keep it.`;
      form.reset();
    } catch (error) {
      outcome.textContent = /** @type {Error} */ (error).message;
    }
  });
}
