// Brings the player of an embedded game to the site, by the device code in this page's fragment.

import { ApiError, call } from "../api.js";
import { t } from "../text.js";

const code = location.hash.slice(1);
// So that the code is in neither the address bar nor a bookmark.
history.replaceState(null, "", location.pathname + location.search);

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const goOn = () => location.replace(/** @type {HTMLAnchorElement} */ (part("onward")).href);

/** @param {boolean} agreed */
async function carry(agreed) {
  part("choices").hidden = true;
  try {
    const { name, question } = await call("POST", "/internal/carry", { code, agreed });
    if (!question) return goOn();
    part("question").textContent = t(`carry.${question}`, { name, account: part("question").dataset.viewer });
    part("caution").hidden = part("choices").hidden = false;
    part("agree").focus();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isSpent = "field" in error && error.field === "code";
    part("question").textContent = isSpent ? t("carry.spent") : error.message;
    part("caution").hidden = true;
    part("agree").hidden = isSpent || !agreed;
    part("choices").hidden = false;
  }
}

part("agree").addEventListener("click", () => carry(true));
if (code) await carry(false);
else goOn();
