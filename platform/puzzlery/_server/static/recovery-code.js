// Shows a new recovery code in place of the account page, to be copied or saved.

import { t } from "./text.js";

/**
 * Resolves once the player says that they have kept it. The code is never stored on the device.
 * @param {string} reason What has just been done.
 * @param {string} handle
 * @param {string} code
 * @returns {Promise<void>}
 */
export function showRecoveryCode(reason, handle, code) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("recovery-code"));
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.replaceChildren(template.content);
  /** @param {string} name */
  const part = (name) => /** @type {HTMLElement} */ (main.querySelector(`[data-part="${name}"]`));

  part("reason").textContent = reason;
  part("handle").textContent = t("recovery.handle", { handle });
  part("code").textContent = code;

  const site = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=application-name]")).content;
  const note = t("recovery.file", { site, handle, code, address: location.origin + location.pathname });
  const file = new Blob([note], { type: "text/plain;charset=utf-8" });
  Object.assign(part("save"), { href: URL.createObjectURL(file), download: `${site}-${handle}.txt` });

  part("copy").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code);
      part("status").textContent = t("recovery.copied");
    } catch {
      // A site without HTTPS has no clipboard.
      getSelection()?.selectAllChildren(part("code"));
      part("status").textContent = t("results.selected");
    }
  });

  scrollTo(0, 0);
  main.querySelector("h1")?.focus();
  return new Promise((kept) => part("done").addEventListener("click", () => kept()));
}
