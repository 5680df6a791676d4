// Calls to the site, as the player whose cookie this is.

import { t } from "./text.js";
import { url } from "./url.js";

const PATIENCE_MS = 20_000;
const LONGEST_PAUSE_MS = 8_000;
const PASSING = new Set([0, 429, 502, 503, 504]);

/** @type {Record<string, string>} Sent with every call. An embedded game has a token here, as it has no cookie. */
export const sentHeaders = {};

/** A refusal, with the problem's `status`, `field` and `code`. Status 0 is no answer at all. */
export class ApiError extends Error {
  constructor({ status, detail, message, field, code, problems, preview }) {
    super(message ?? detail);
    Object.assign(this, { status, detail, field, code, problems, preview });
  }
}

/** Resolves to the reply's JSON, its text if it is HTML, or null if it is empty. */
export async function call(method, path, body, signal, { keepalive = false } = {}) {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  let response, text;
  try {
    response = await fetch(url(path), {
      method,
      keepalive,
      headers: body === undefined ? sentHeaders : { ...sentHeaders, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: signal ? AbortSignal.any([patience, signal]) : patience,
    });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError({ status: 0, detail: t("problem.offline") });
  }
  const isJson = text && response.headers.get("Content-Type")?.includes("json");
  const reply = isJson ? JSON.parse(text) : null;
  if (response.ok) return isJson ? reply : text || null;
  throw new ApiError(reply ?? { status: response.status, detail: t("problem.offline") });
}

/** Repeats a call that is safe to repeat until the site answers. `onWait` hears true, then false. */
export async function persist(attempt, onWait = () => {}) {
  for (let pause = 400; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      const reply = await attempt();
      onWait(false);
      return reply;
    } catch (error) {
      onWait(PASSING.has(error.status));
      if (!PASSING.has(error.status)) throw error;
    }
    await new Promise((resume) => {
      setTimeout(resume, pause);
      addEventListener("online", resume, { once: true });
    });
  }
}

/** Makes a call as the player, or as a new guest. An unused guest may be removed between the two steps. */
export async function asPlayer(attempt) {
  await ensurePlayer();
  try {
    return await attempt();
  } catch (error) {
    if (error.status !== 401) throw error;
    await ensurePlayer();
    return attempt();
  }
}

export function ensurePlayer() {
  return call("POST", "/internal/guest");
}
