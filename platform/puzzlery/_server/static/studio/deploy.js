// Sends the very revision that this page shows, and only if production is still as it shows.

import { confirmedCall, Declined } from "../confirming.js";
import { el } from "../dom.js";
import { url } from "../url.js";

const show = (id, textContent) => Object.assign(document.getElementById(id), { textContent, hidden: false });

if (sessionStorage.deployOutcome) {
  const [outcome, ...warnings] = sessionStorage.deployOutcome.split("\n");
  show("outcome", outcome).after(...warnings.map((warning) => el("p", { class: "note warning" }, warning)));
}
delete sessionStorage.deployOutcome;

async function attempt(work) {
  try {
    sessionStorage.deployOutcome = await work();
    location.assign(url("/studio/deploy"));
  } catch (error) {
    if (!(error instanceof Declined)) show("refusal", error.message).scrollIntoView({ block: "center" });
  }
}

for (const form of document.querySelectorAll("form[data-post]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const { revision, date, warnings } = await confirmedCall("POST", form.dataset.post, {
        revision: Number(form.dataset.revision),
        expectedProduction: Number(form.dataset.production),
        message: form.closest("#deploying")?.querySelector("#message").value,
        date: form.elements.date?.value,
      });
      return [date ? "The deploy is planned." : `Players now have revision ${revision}.`, ...warnings].join("\n");
    });
  });
}

document.getElementById("cancel-planned")?.addEventListener("click", () => {
  attempt(async () => {
    await confirmedCall("DELETE", "/internal/studio/planned-deploy");
    return "The planned deploy is cancelled.";
  });
});
