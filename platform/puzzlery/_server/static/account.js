// The forms of the account and admin pages.

import { ApiError, call, ensurePlayer } from "./api.js";
import { el } from "./dom.js";
import { showRecoveryCode } from "./recovery-code.js";
import { t } from "./text.js";

// A player who has one may well type it under "Have a code?", which is for a device code.
const RECOVERY_CODE = /^\W*(\w\W*){20}$/;

// Each sends one form. It may return what to show below it; otherwise the page loads again.
const SENDERS = {
  async create(fields) {
    await ensurePlayer();
    const { handle, recoveryCode } = await call("POST", "/api/v1/me/account", fields);
    await showRecoveryCode(t("recovery.after.create"), handle, recoveryCode);
  },
  async recover(fields) {
    const { recoveryCode } = await call("POST", "/internal/sessions/recovery", fields);
    await showRecoveryCode(t("recovery.after.recover"), fields.handle.trim(), recoveryCode);
  },
  newCode: ({ password }) => newCode(password, t("recovery.after.newCode")),
  signIn: (fields) => call("POST", "/internal/sessions", fields),
  signOut: () => call("DELETE", "/api/v1/me/session"),
  useCode: (fields) => call("POST", "/internal/sessions/code", fields),
  async showCode() {
    const { code } = await call("POST", "/api/v1/me/code");
    return secret(t("account.showCode.result"), code);
  },
  rename: (fields) => call("PUT", "/api/v1/me/name", fields),
  async changePassword(fields) {
    await call("PUT", "/api/v1/me/password", fields);
    // That ended the recovery code. If no new one comes, the next page says that there is none.
    await newCode(fields.newPassword, t("recovery.after.changePassword")).catch(() => {});
  },
  delete: ({ password }) => call("POST", "/api/v1/me/deletion", { password }),
  claim: (fields) => call("POST", "/internal/first-admin", { ...fields, key: location.hash.slice(1) }),
  async reset(fields) {
    const { password } = await call("POST", "/api/v1/admin/password-resets", fields);
    return secret(t("account.reset.result", fields), password);
  },
};

async function newCode(password, reason) {
  const { recoveryCode } = await call("POST", "/api/v1/me/recovery-code", { password });
  await showRecoveryCode(reason, document.querySelector("[autocomplete=username]").value, recoveryCode);
}

/** This page, with the address that the server should go back to after a sign-in. */
function here(query = {}) {
  const back = new URLSearchParams(location.search).get("back");
  const search = String(new URLSearchParams(back ? { ...query, back } : query));
  return location.pathname + (search && `?${search}`);
}

function secret(about, text) {
  return el("p", {}, about, " ", el("code", { class: "secret" }, text));
}

async function send(form) {
  for (const part of form.querySelectorAll(".fault, .outcome")) part.replaceChildren();
  for (const input of form.elements) input.removeAttribute("aria-invalid");
  const missing = form.querySelector("input:invalid");
  if (missing) {
    return showFault(form, missing.name, t(`account.missing.${missing.type === "checkbox" ? "tick" : "text"}`));
  }
  const name = form.dataset.form;
  const code = form.elements.code?.value;
  if (name === "useCode" && RECOVERY_CODE.test(code)) return offerRecovery(code);
  try {
    const outcome = await SENDERS[name](Object.fromEntries(new FormData(form)));
    if (outcome instanceof Element) form.querySelector(".outcome").append(outcome);
    // A password manager takes the new page as its sign that the form worked.
    else location.replace(here({ done: name }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401) showFault(form, "", t("account.signedOut"));
    else showFault(form, error.field, error.message);
  }
}

function showFault(form, field, message) {
  const input = field ? form.elements.namedItem(field) : null;
  form.querySelector(`[data-fault="${input?.name ?? ""}"]`).textContent = message;
  input?.setAttribute("aria-invalid", "true");
  input?.focus();
}

for (const form of document.querySelectorAll("[data-form]")) {
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await send(form).finally(() => (sending = false));
  });
}

function offerRecovery(code = "") {
  const { signIn, recover } = document.forms;
  recover.hidden = false;
  recover.elements.handle.value ||= signIn?.elements.handle.value ?? "";
  if (code) recover.elements.code.value = code;
  recover.scrollIntoView();
  recover.querySelector("input:invalid")?.focus({ preventScroll: true });
}

document.getElementById("forgotten")?.addEventListener("click", (event) => {
  event.preventDefault();
  offerRecovery();
});
if (location.hash === "#recover" && document.forms.recover) offerRecovery();

const notice = document.getElementById("notice");
if (notice) {
  notice.focus();
  history.replaceState(null, "", here());
}
