// The button that reports a name to the admins.

import { call, ensurePlayer } from "./api.js";
import { mayGoAhead } from "./asking.js";
import { t } from "./text.js";

for (const button of document.querySelectorAll("[data-report]")) {
  button.addEventListener("click", async () => {
    if (!(await mayGoAhead(button))) return;
    const status = button.nextElementSibling;
    try {
      await ensurePlayer();
      await call("POST", "/api/v1/name-reports", { kind: button.dataset.report, id: Number(button.value) });
      status.textContent = t("report.done");
      button.disabled = true;
    } catch (error) {
      status.textContent = error.message;
    }
  });
}
