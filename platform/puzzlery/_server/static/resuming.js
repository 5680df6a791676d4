// Loads the page again when a player comes back to the installed site.
//
// A phone keeps an app's last page for days, and an app has no reload button.

const STALE_MS = 60_000;

let hiddenAt = Date.now();

function reloadIfInstalled() {
  // With no connection, the old page is of more use than the browser's error.
  if (matchMedia("(display-mode: standalone)").matches && navigator.onLine) location.reload();
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (Date.now() - hiddenAt > STALE_MS) reloadIfInstalled();
});
// Going back may bring the page out of memory, as it was before the game that was just played.
addEventListener("pageshow", ({ persisted }) => persisted && reloadIfInstalled());
