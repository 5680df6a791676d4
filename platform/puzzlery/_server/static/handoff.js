// Signs a reader in with the token that a publisher put in this page's fragment.

import { ApiError, call } from "./api.js";
import { t } from "./text.js";
import { url } from "./url.js";

const given = new URLSearchParams(location.hash.slice(1));
const back = given.get("back") || "/";
// So that the token is in neither the address bar nor a bookmark.
history.replaceState(null, "", location.pathname);
// A browser does not load the page again for a link that differs only in its fragment.
addEventListener("hashchange", () => location.reload());

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {"question" | "failure"} shown
 * @param {string} heading
 */
function show(shown, heading) {
  for (const id of ["question", "failure"]) part(id).hidden = id !== shown;
  part("heading").textContent = heading;
  part("heading").focus();
}

/** @param {boolean} agreed */
async function signIn(agreed) {
  try {
    const { signedIn, name } = await call("POST", "/internal/sessions/handoff", { jwt: given.get("jwt") ?? "", agreed });
    // The account page checks `back`, and goes there unless it has something to say about a merge.
    if (signedIn) location.replace(url(`/account?${new URLSearchParams({ done: "signIn", back })}`));
    else show("question", name ? t("login.as", { name }) : t("login.ask"));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    show("failure", t("login.failed"));
    part("cause").textContent = error.message;
    document.getElementById("retry")?.setAttribute("href", url(`/sign-in?${new URLSearchParams({ back })}`));
  }
}

part("agree").addEventListener("click", () => signIn(true), { once: true });
await signIn(false);
