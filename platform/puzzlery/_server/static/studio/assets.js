// Uploads assets to staging, and deletes them from it.

import { call } from "../api.js";
import { agrees } from "../confirming.js";
import { url } from "../url.js";
import { act, note, say } from "./acting.js";

const NOT_YET_LIVE = "Players see no change until a deploy.";

const form = /** @type {HTMLFormElement} */ (document.getElementById("upload"));
const list = /** @type {HTMLElement} */ (document.getElementById("assets"));

/** @param {string} path */
const addressOf = (path) => `/api/v1/studio/files/${path.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} message */
const plainly = (message) => message.replace(/^(.*?):\d+:\d+: (?:error|warning): /gm, "$1: ");

/**
 * Resolves to the notes about one file.
 * @param {File} file
 * @returns {Promise<HTMLElement[]>}
 */
async function upload(file) {
  const path = `assets/${file.name.trim().replace(/[\s()]+/g, "-")}`;
  const listed = [...list.querySelectorAll("li")].find((item) => item.dataset.path === path);
  if (listed && !(await agrees(`Replace ${path} in staging?`, "Replace it", NOT_YET_LIVE))) {
    return [note("", `${path} is left as it was.`)];
  }
  /** @type {Record<string, string>} */
  const guard = listed ? { "If-Match": `"${listed.dataset.etag}"` } : { "If-None-Match": "*" };
  const headers = { ...guard, "Content-Type": "application/octet-stream" };
  const response = await fetch(url(addressOf(path)), { method: "PUT", headers, body: file }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok) {
    const cause = plainly(reply?.detail ?? "The site did not answer, or the file is too large.");
    return [note("error", `${file.name} was not added. ${cause.replace(`${path}: `, "")}`)];
  }
  const warnings = /** @type {string[]} */ (reply.warnings);
  return [note("", `${path} is in staging.`), ...warnings.map((each) => note("warning", plainly(each)))];
}

async function redraw() {
  const html = await call("GET", location.href, undefined, undefined);
  const fresh = new DOMParser().parseFromString(html, "text/html");
  list.replaceChildren(...fresh.querySelectorAll("#assets > li"));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(form.querySelector("button"), async () => {
    const notes = [];
    for (const file of new FormData(form).getAll("files")) notes.push(...(await upload(/** @type {File} */ (file))));
    form.reset();
    await redraw();
    say(...notes);
  });
});

list.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  const { path, etag } = button?.closest("li")?.dataset ?? {};
  if (!path || !(await agrees(`Delete ${path} from staging?`, "Delete it", NOT_YET_LIVE))) return;
  act(button, async () => {
    const change = { files: [{ path, text: null, ifMatch: etag }] };
    await call("POST", "/api/v1/studio/changes", change, undefined).catch((error) => {
      throw new Error(`${path} is kept. ${plainly(error.message)}`);
    });
    await redraw();
    say(note("", `${path} is deleted from staging.`));
  });
});
