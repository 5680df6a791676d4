// Sends each club form to the API, and offers the invitation link.

import { call, ensurePlayer } from "../api.js";
import { mayGoAhead } from "../asking.js";
import { afterSecondTap } from "../second-press.js";
import { t } from "../text.js";
import { url } from "../url.js";

async function send(form) {
  const [method, address] = form.dataset.call.split(" ");
  const { playerName, ...fields } = Object.fromEntries(new FormData(form));
  if (fields.ownerID) fields.ownerID = Number(fields.ownerID);
  if ("newcomer" in form.dataset) await ensurePlayer();
  if (playerName?.trim()) await call("PUT", "/api/v1/me/name", { name: playerName });
  const reply = await call(method, address, Object.keys(fields).length ? fields : undefined);
  await afterSecondTap();
  if (form.dataset.next) location.assign(url(form.dataset.next.replace("{id}", reply?.id)));
  else location.reload();
}

for (const form of document.querySelectorAll("form[data-call]")) {
  const alert = form.querySelector(":scope > [role=alert]");
  let sending = false;
  // Going back to the page finds it as it was left.
  addEventListener("pageshow", () => (sending = false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending || (form.dataset.question && !(await mayGoAhead(form)))) return;
    sending = alert.hidden = true;
    try {
      await send(form);
    } catch (error) {
      sending = false;
      Object.assign(alert, { textContent: error.message, hidden: false });
      form.elements.namedItem(error.field)?.focus();
    }
  });
}

const link = document.getElementById("link");
if (link) {
  link.value = new URL(link.value, location).href;
  document.getElementById("copy").addEventListener("click", async () => {
    const status = document.getElementById("copied");
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = t("club.copied");
    } catch {
      // A site without HTTPS has no clipboard.
      status.textContent = t("club.copy.yourself");
    }
  });
}
