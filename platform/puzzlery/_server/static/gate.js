// A puzzle can lock while its page is open, as when midnight moves it to the archive.

/**
 * Loads the page again if the refusal is a gate's, since the server then draws the gate.
 * @param {{code?: string}} refusal
 * @returns {boolean} Whether it is a gate's.
 */
export function showGate({ code }) {
  if (code === "entitlement") location.reload();
  return code === "entitlement";
}
