// Shows one of the site's pages in place of the cover.
//
// The frame cannot simply go to that page, because a browser sends no token when it navigates.

import { sentHeaders } from "../api.js";
import { t } from "../text.js";
import { url } from "../url.js";

// The forms set cookies, and a warm-up game would leave the puzzle that the publisher chose.
const LEFT_OUT = "noscript, form[method=post], #warm-up, .masthead, .colophon, .skip";
const PATIENCE_MS = 20_000;

/**
 * A page that refuses, such as a gate, is a page too.
 * @param {string} path
 * @returns {Promise<{status: number, page: Document}>}
 */
export async function fetchPage(path) {
  try {
    const response = await fetch(url(path), { headers: { ...sentHeaders, Accept: "text/html" }, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { status: response.status, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    throw new Error(t("problem.offline"));
  }
}

/** @param {HTMLLinkElement} link */
function addLink(link) {
  const own = [...document.querySelectorAll("link")];
  if (own.some((each) => each.getAttribute("href") === link.getAttribute("href"))) return null;
  const added = document.importNode(link);
  // The frame's own styles stay last, so that they have the last word.
  document.getElementById("frame-styles")?.before(added);
  return new Promise((settled) => Object.assign(added, { onload: settled, onerror: settled }));
}

/**
 * Returns a function that runs the page's scripts.
 * @param {Document} page
 * @param {Element} footer It stays below the page.
 */
export async function showPage(page, footer) {
  const links = /** @type {NodeListOf<HTMLLinkElement>} */ (page.querySelectorAll("link[rel=stylesheet], link[rel=modulepreload]"));
  await Promise.all([...links].map(addLink));
  for (const each of page.querySelectorAll(LEFT_OUT)) each.remove();
  const scripts = [...page.body.querySelectorAll("script[src]")].map((script) => String(script.getAttribute("src")));
  // Chromium logs an error if these arrive in another site's frame, but dialogs still need them.
  const focused = [...page.querySelectorAll("[autofocus]")];
  for (const each of focused) each.removeAttribute("autofocus");
  document.body.replaceChildren(...page.body.childNodes, footer);
  for (const each of focused) each.setAttribute("autofocus", "");
  return () => Promise.all(scripts.map((src) => import(src)));
}
