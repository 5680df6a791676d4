// An admin's decisions on reported names.

import { confirmedCall } from "../confirming.js";
import { act } from "./acting.js";

for (const button of document.querySelectorAll("[data-decision]")) {
  button.addEventListener("click", () => {
    const resets = button.dataset.decision === "reset";
    act(button, async () => {
      const reports = `/api/v1/admin/name-reports/${button.value}`;
      await (resets ? confirmedCall("POST", `${reports}/reset`) : confirmedCall("DELETE", reports));
      location.reload();
    });
  });
}
