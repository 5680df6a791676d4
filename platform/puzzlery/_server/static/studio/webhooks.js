// Sends a webhook's message again.

import { call } from "../api.js";
import { act, note, say } from "./acting.js";

for (const button of document.querySelectorAll("button")) {
  if (!button.dataset.resend) continue;
  button.addEventListener("click", () =>
    act(button, async () => {
      const { type, status } = await call("POST", `/api/v1/admin/webhooks/deliveries/${button.dataset.resend}/resend`);
      const tag = button.closest("li")?.querySelector("[data-status]");
      if (tag) Object.assign(tag, { className: "tag changed", textContent: status });
      say(note("", `That ${type} is at the front of the queue. Reload the page to see how it went.`));
    }),
  );
}
