// Following, blocking, privacy and one's own link.

import { call, ensurePlayer } from "./api.js";
import { el } from "./dom.js";
import { t } from "./text.js";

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

for (const button of document.querySelectorAll("[data-follow]")) {
  on(button, "click", async () => {
    const following = !button.hasAttribute("data-following");
    await ensurePlayer();
    await call(following ? "PUT" : "DELETE", `/api/v1/me/following/${button.dataset.follow}`);
    button.toggleAttribute("data-following", following);
    button.classList.toggle("primary", !following);
    button.textContent = t(following ? "friends.unfollow" : "friends.follow");
    await refresh("#news", ".greeting nav");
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
  on(button, "click", async () => {
    if (button.dataset.question && !confirm(button.dataset.question)) return;
    await ensurePlayer();
    await call(button.dataset.method, button.value);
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
