// Puts a game in another site's page. It is served as /embed.js, and runs as a classic script.
//
// The reader's token is kept here, in the page's own storage, because a browser may give a frame
// from another site neither cookies nor lasting storage. If the site is under a path of this
// page's origin, its cookie is kept in step, so that a reader is one player on both.

(() => {
  /**
   * @typedef {{token?: string, readerID?: number, signedOutID?: number, hasMoved?: boolean}} Session
   * @typedef {{signIn(jwt: string): Promise<unknown>, signOut(): Promise<unknown>, token(): Promise<string>}} Controls
   * @typedef {{controls: Controls, embed(tag: HTMLScriptElement): void}} Site
   */

  const PATIENCE_MS = 20_000;
  const GREETING_MS = 5_000;
  const COVER_HEIGHT = 260;
  const EVENTS = ["start", "finish", "gate"];

  const tag = /** @type {HTMLScriptElement} */ (document.currentScript);
  const home = new URL(".", tag.src);
  const sharesCookie = home.origin === location.origin;
  const page = /** @type {Window & {Puzzlery?: Controls} & Record<symbol, Site>} */ (/** @type {unknown} */ (window));

  /** @param {EventTarget} target @param {string} type @param {unknown} detail */
  const announce = (target, type, detail) => target.dispatchEvent(new CustomEvent(`puzzlery:${type}`, { detail, bubbles: true, composed: true }));

  /** @param {unknown} error */
  function report(error) {
    const { message, code } = /** @type {Error & {code?: string}} */ (error);
    console.warn(`Puzzlery: ${message}`);
    announce(document, "error", { message, code });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {{token?: string, withCookie?: boolean, body?: unknown}} sent
   */
  async function call(method, path, { token, withCookie, body }) {
    const response = await fetch(new URL(path, home), {
      method,
      credentials: withCookie ? "same-origin" : "omit",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const reply = await response.json().catch(() => ({}));
    if (response.ok) return reply;
    const { status } = response;
    throw Object.assign(new Error(reply.detail ?? `The site answered ${status}.`), { status, code: reply.code, shown: reply.message });
  }

  /** @returns {Promise<{id: number, roles: string[], handle?: string} | null>} */
  const cookiePlayer = () => call("GET", "api/v1/me", { withCookie: true }).catch((error) => (error.status === 401 ? null : Promise.reject(error)));

  /** @param {string} jwt @param {number} readerID */
  async function signCookieIn(jwt, readerID) {
    const held = await cookiePlayer();
    // Reading an article must not take staff out of the studio, or anyone out of an account with a password.
    if (held && (held.id === readerID || held.handle || held.roles.length > 1)) return;
    await call("POST", "internal/sessions/handoff", { withCookie: true, body: { jwt, agreed: true } });
  }

  /**
   * All the tags of one site on a page share this, so that they share one player.
   * @returns {Site}
   */
  function connect() {
    const key = `puzzlery:${home}`;
    /** @type {Set<HTMLIFrameElement>} */
    const frames = new Set();
    /** @type {Session | null} It is used only if storage is full or forbidden. */
    let unstored = null;
    /** @type {Promise<unknown>} */
    let lastChange = Promise.resolve();

    /** @returns {Session} */
    function session() {
      try {
        return unstored ?? JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
      } catch {
        return {};
      }
    }

    /** @param {Session} changed */
    function keep(changed) {
      try {
        localStorage.setItem(key, JSON.stringify(changed));
      } catch {
        unstored = changed;
      }
      tellFrames();
    }

    /** @param {HTMLIFrameElement} frame @param {object} message */
    const tell = (frame, message) => frame.contentWindow?.postMessage(message, home.origin);

    function tellFrames() {
      for (const frame of frames) tell(frame, { type: "changed", token: session().token });
    }

    /**
     * One change at a time, so that two games cannot each make a guest.
     * @template T
     * @param {() => Promise<T>} change
     */
    function inTurn(change) {
      const done = lastChange.then(change);
      lastChange = done.catch(() => {});
      return done;
    }

    /** @param {string} [code] The device code of a guest whom the site knows already. */
    async function join(code) {
      if (!session().token) {
        const { token } = await call("POST", code ? "api/v1/sessions/code" : "api/v1/players", { body: { code } });
        // Another tab may have been quicker.
        if (!session().token) keep({ token });
      }
      return /** @type {string} */ (session().token);
    }

    /** @param {string} jwt */
    async function signIn(jwt) {
      const handOff = (/** @type {string | undefined} */ token) => call("POST", "api/v1/sessions/handoff", { token, body: { jwt } });
      const { id, name, token } = await handOff(session().token).catch((error) => {
        if (error.status !== 401) throw error;
        return handOff(undefined);
      });
      keep({ token, readerID: id });
      if (sharesCookie) await signCookieIn(jwt, id);
      return { id, name };
    }

    // A guest stays, since their token is the only way back to their plays.
    async function signOut() {
      const { token, readerID } = session();
      if (!readerID) return;
      // From a sibling domain only a frame can reach the cookie, so the next one ends it.
      keep(sharesCookie ? {} : { signedOutID: readerID });
      await call("DELETE", "api/v1/me/session", { token }).catch(() => {});
      if (sharesCookie && (await cookiePlayer())?.id === readerID) await call("DELETE", "api/v1/me/session", { withCookie: true });
    }

    /** @param {string | undefined} token One that the site no longer knows, or none once a sign-out is complete. */
    async function forget(token) {
      if (session().token === token) keep({ hasMoved: Boolean(token) && !session().readerID });
    }

    /** @param {HTMLScriptElement} script */
    function embed(script) {
      const { game = "", date, lang, theme, height, login } = script.dataset;
      const address = new URL(`embed/${encodeURIComponent(game)}`, home);
      for (const [name, value] of Object.entries({ date, lang, theme })) if (value) address.searchParams.set(name, value);
      const frame = document.createElement("iframe");
      Object.assign(frame, { src: address, title: script.dataset.title ?? game, className: "puzzlery", allow: "clipboard-write; web-share; autoplay" });
      frame.style.cssText = `display: block; width: 100%; height: ${COVER_HEIGHT}px; border: 0; border-radius: 12px`;

      let lastEvent = "";
      /** @type {Record<string, (message: {token?: string, code?: string}) => Promise<unknown>>} */
      const requests = { hello: async () => {}, join: ({ code }) => join(code), forget: ({ token }) => forget(token) };
      addEventListener("message", async ({ source, origin, data }) => {
        if (source !== frame.contentWindow || origin !== home.origin) return;
        frames.add(frame);
        if (data.type === "size") {
          frame.style.height = `${data.height}px`;
          frame.title = script.dataset.title ?? data.title;
        } else if (data.type === "error") {
          report(data.detail);
        } else if (data.type === "login") {
          if (login) location.assign(login);
        } else if (EVENTS.includes(data.type)) {
          // A frame loads again when its player changes, and the page must not count one gate twice.
          if (data.type !== "gate" || lastEvent !== "gate") announce(frame, data.type, data.detail);
          lastEvent = data.type;
        } else if (Object.hasOwn(requests, data.type)) {
          const failure = await inTurn(() => requests[data.type](data)).then(() => null, (error) => ({ shown: error.shown }));
          tell(frame, { type: "answer", id: data.id, session: session(), failure, height: Number(height), screenHeight: innerHeight, hasLogin: Boolean(login) });
        }
      });
      // A browser tells a page nothing when it refuses a frame.
      const checkGreeted = () => frames.has(frame) || report({ code: "not-framed", message: `${home} did not open. Is ${location.origin} in its PUZZLERY_ORIGINS?` });
      frame.addEventListener("load", () => setTimeout(checkGreeted, GREETING_MS), { once: true });
      script.after(frame);
    }

    addEventListener("storage", (event) => event.key === key && tellFrames());
    const controls = { signIn: (/** @type {string} */ jwt) => inTurn(() => signIn(jwt)), signOut: () => inTurn(signOut), token: () => inTurn(() => join()) };
    return { controls, embed };
  }

  const name = Symbol.for(`puzzlery:${home}`);
  page[name] ??= connect();
  const { controls, embed } = page[name];
  page.Puzzlery ??= controls;
  const { handoff, game } = tag.dataset;
  if (handoff !== undefined) (handoff.trim() ? controls.signIn(handoff) : controls.signOut()).catch(report);
  if (game) embed(tag);
})();
