// The one way to turn a path inside the site into a URL, since the site may be under a path.

/** Empty, or such as "/puzzles". This file is at static/VERSION/url.js below it. */
export const basePath = new URL("../..", import.meta.url).pathname.slice(0, -1);

/**
 * "/archive" gives "/puzzles/archive" under /puzzles. Any other kind of URL is unchanged.
 * `call` does this itself, so give it the plain path.
 * @param {string} path
 */
export const url = (path) => (path.startsWith("/") ? basePath + path : path);

/**
 * Sites under different paths of one host share its storage, so each marks its own keys.
 * @param {string} name
 */
export const storageKey = (name) => (basePath ? `${basePath}/${name}` : name);
