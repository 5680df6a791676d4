// Links in the frame. The site's other pages cannot be framed, so they open in a tab of their own.

import { call, sentHeaders } from "../api.js";
import { basePath, url } from "../url.js";
import { tell } from "./article.js";

/**
 * Opens a page of the site, and offers to bring the frame's player along.
 * @param {URL} address
 */
async function openSite(address) {
  // A browser allows a new tab only during the click, so it is opened before the code is fetched.
  const tab = open("", "_blank");
  if (!tab) return;
  tab.opener = null;
  const to = address.pathname.slice(basePath.length) + address.search + address.hash;
  const made = await call("POST", "/api/v1/me/code").catch(() => null);
  tab.location.replace(made ? new URL(url(`/continue?${new URLSearchParams({ to })}#${made.code}`), location.href) : address);
}

/**
 * @param {number[]} puzzles Those on the cover. A link to one of them leads back there.
 * @param {(path: string) => boolean} isLogin Whether the publisher's login stands in for this page.
 */
export function followLinks(puzzles, isLogin) {
  const covered = puzzles.map((id) => url(`/play/${id}`));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || link.getAttribute("href")?.startsWith("#")) return;
    const isOwn = link.origin === location.origin && link.pathname.startsWith(`${basePath}/`);
    if (link.matches(".bar > a, #pause-cover a:not(.button)") || (isOwn && covered.includes(link.pathname))) {
      event.preventDefault();
      location.reload();
    } else if (isOwn && isLogin(link.pathname.slice(basePath.length))) {
      event.preventDefault();
      tell("login", {});
    } else if (isOwn && sentHeaders.Authorization) {
      event.preventDefault();
      // A second click would replace the code that the first one's tab is about to use.
      if (event.detail < 2) openSite(new URL(link.href));
    } else if (isOwn || !link.target) {
      link.target = "_blank";
    }
  });
}
