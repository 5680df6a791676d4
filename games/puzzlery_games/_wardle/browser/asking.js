const DEBOUNCE_MS = 150;

/** Makes `ask(request)`, which waits for a pause in typing and heeds only the latest request. */
export function askLatest(host, tool, element, { onReply, onRefusal }) {
  let latest;
  return async (request) => {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    element.setAttribute("aria-busy", "true");
    await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
    if (signal.aborted) return;
    const show = await host.ask(tool, request, { signal }).then(
      (reply) => () => onReply(reply),
      (error) => () => onRefusal(error),
    );
    if (signal.aborted) return;
    element.setAttribute("aria-busy", "false");
    show();
  };
}

/** A part of the form with a place for its refusal, which `name` picks out. */
export function drawPart({ el }, name, label, ...children) {
  return el(
    "fieldset",
    { "data-field": name, "aria-describedby": `${name}-fault` },
    el("legend", {}, label),
    ...children,
    el("p", { id: `${name}-fault`, class: "fault", role: "alert" }),
  );
}

/** Shows `error` beside its field, and clears the others. Returns the part at fault, if any. */
export function showFault(parts, error) {
  const name = error?.field?.match(/[a-z]+/)?.[0];
  const faulty = parts.find((part) => part.dataset.field === name);
  for (const part of parts) part.lastChild.textContent = part === faulty ? error.message : "";
  faulty?.closest("details")?.setAttribute("open", "");
  return faulty;
}
