// Runs before anything else in a game's page.
(() => {
  if (window === top) {
    document.write("<plaintext hidden>");
    return window.stop();
  }

  // In a sandbox these throw, which would stop most games. The stand-ins last until a reload.
  const forgetful = () => {
    const items = {};
    const storage = {
      getItem: (key) => (Object.hasOwn(items, key) ? String(items[key]) : null),
      setItem: (key, value) => void (items[key] = String(value)),
      removeItem: (key) => void delete items[key],
      clear: () => Object.keys(items).forEach((key) => delete items[key]),
      key: (place) => Object.keys(items)[place] ?? null,
      get length() {
        return Object.keys(items).length;
      },
    };
    return { value: Object.setPrototypeOf(items, storage), configurable: true };
  };
  Object.defineProperties(window, { localStorage: forgetful(), sessionStorage: forgetful() });
  Object.defineProperty(document, "cookie", { get: () => "", set() {}, configurable: true });

  const report = (text) => parent.postMessage({ type: "PUZZLERY_FAULT", json: { text } }, "*");
  addEventListener("error", (event) => report(event.message ?? `${event.target.src ?? event.target.href} did not load`), true);
  addEventListener("unhandledrejection", (event) => report(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => report(`The sandbox blocked ${event.blockedURI}`));
})();
