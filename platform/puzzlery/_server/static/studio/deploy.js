// Sends the very revision that this page shows, and only if production is still as it shows.

import { call } from "../api.js";

const show = (id, textContent) => Object.assign(document.getElementById(id), { textContent, hidden: false });

if (sessionStorage.deployOutcome) show("outcome", sessionStorage.deployOutcome);
delete sessionStorage.deployOutcome;

async function attempt(work) {
  try {
    sessionStorage.deployOutcome = await work();
    location.assign("/studio/deploy");
  } catch (error) {
    show("refusal", error.message).scrollIntoView({ block: "center" });
  }
}

for (const form of document.querySelectorAll("form[data-post]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isLater = event.submitter.value === "later";
    attempt(async () => {
      if (isLater && !form.elements.date.value) throw new Error("Choose the day first.");
      const { revision, date } = await call("POST", form.dataset.post, {
        revision: Number(form.dataset.revision),
        expectedProduction: Number(form.dataset.production),
        message: form.elements.message?.value,
        date: isLater ? form.elements.date.value : undefined,
      });
      return date ? "The deploy is planned." : `Players now have revision ${revision}.`;
    });
  });
}

document.getElementById("cancel-planned")?.addEventListener("click", () => {
  attempt(async () => {
    await call("DELETE", "/internal/studio/planned-deploy");
    return "The planned deploy is cancelled.";
  });
});
