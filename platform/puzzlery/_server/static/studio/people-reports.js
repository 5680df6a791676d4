// An admin's decisions on reported names.

import { call } from "../api.js";
import { act } from "./acting.js";

for (const button of document.querySelectorAll("[data-decision]")) {
  button.addEventListener("click", () => {
    const resets = button.dataset.decision === "reset";
    if (resets && !confirm("Replace this name with a made-up one?")) return;
    act(button, async () => {
      const reports = `/api/v1/admin/name-reports/${button.value}`;
      await (resets ? call("POST", `${reports}/reset`) : call("DELETE", reports));
      location.reload();
    });
  });
}
