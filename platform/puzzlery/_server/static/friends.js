// Following, blocking, privacy and one's own link.

import { call, ensurePlayer } from "./api.js";
import { mayGoAhead } from "./asking.js";
import { el } from "./dom.js";
import { afterSecondTap } from "./second-press.js";
import { t } from "./text.js";

// How long a button that has changed its label takes no press, so that the player can read it.
const READING_MS = 700;

const status = el("p", { class: "toast", role: "status" });
document.querySelector("main").append(status);
let fading;

function say(text) {
  status.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => status.replaceChildren(), 6_000);
}

/** Runs `work` for each event, one at a time, and shows why it failed. */
function on(control, type, work) {
  let queue = Promise.resolve();
  control?.addEventListener(type, () => {
    queue = queue.then(work).catch((error) => say(error.message));
  });
}

/** A press while `work` is under way was meant for the old label, so it is dropped. */
function onPress(button, work) {
  let isBusy = false;
  button.addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    await work().catch((error) => say(error.message));
    isBusy = false;
    button.removeAttribute("aria-disabled");
  });
}

for (const button of document.querySelectorAll("[data-follow]")) {
  onPress(button, async () => {
    button.setAttribute("aria-disabled", "true");
    const following = !button.hasAttribute("data-following");
    await ensurePlayer();
    await call(following ? "PUT" : "DELETE", `/api/v1/me/following/${button.dataset.follow}`);
    button.toggleAttribute("data-following", following);
    button.classList.toggle("primary", !following);
    button.textContent = t(following ? "friends.unfollow" : "friends.follow");
    await Promise.all([refresh("#news", ".greeting nav"), new Promise((read) => setTimeout(read, READING_MS))]);
  });
}

/** Draws again those of the page's parts that depend on whom the player follows. */
async function refresh(...selectors) {
  const present = selectors.filter((selector) => document.querySelector(selector));
  if (!present.length) return;
  const fresh = new DOMParser().parseFromString(await call("GET", location.href), "text/html");
  for (const selector of present) document.querySelector(selector).replaceWith(fresh.querySelector(selector));
  (await import("./ago.js")).showAges();
}

for (const button of document.querySelectorAll("[data-method]")) {
  onPress(button, async () => {
    if (!(await mayGoAhead(button))) return;
    await ensurePlayer();
    await call(button.dataset.method, button.value);
    await afterSecondTap();
    location.reload();
  });
}

const privacy = document.getElementById("private");
on(privacy, "change", async () => {
  const wanted = privacy.checked;
  await call("PUT", "/api/v1/me/privacy", { private: wanted }).catch((error) => {
    privacy.checked = !wanted;
    throw error;
  });
  say(t(wanted ? "friends.private.on" : "friends.private.off"));
});

const link = document.getElementById("link");
if (link) link.value = new URL(link.defaultValue, location.href);
on(document.getElementById("copy"), "click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    say(t("friends.copied"));
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    say(t("friends.copy-by-hand"));
  }
});
