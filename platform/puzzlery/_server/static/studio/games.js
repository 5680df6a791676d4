import { call } from "../api.js";
import { el } from "../dom.js";
import { url } from "../url.js";
import { act, note, say } from "./acting.js";

const form = document.getElementById("upload");
const button = form.querySelector("button");

async function upload(zip, query = "") {
  const most = Number(form.dataset.mostBytes);
  if (zip.size > most) throw new Error(`${zip.name} is larger than the limit of ${most.toLocaleString("en")} bytes.`);
  // Not through `call`, which gives up sooner than a large file takes.
  const response = await fetch(url(`/api/v1/studio/games${query}`), { method: "POST", body: zip });
  const reply = await response.json().catch(() => ({ detail: `The upload failed: ${response.status} ${response.statusText}` }));
  if (reply.field === "config") return offerChoice(zip, reply.detail);
  if (!response.ok) throw new Error(reply.detail);
  const page = new DOMParser().parseFromString(await call("GET", location.href), "text/html");
  document.getElementById("builds").replaceWith(page.getElementById("builds"));
  say(
    note("", `Staging has build ${reply.build.slice(0, 8)} of ${reply.game}. `, el("a", { href: url("/studio/deploy") }, "Review and deploy")),
    ...reply.warnings.map((warning) => note("warning", warning)),
  );
}

function offerChoice(zip, question) {
  const choice = (config, label) => el("button", { class: "button small", onclick: () => act(button, () => upload(zip, `?config=${config}`)) }, label);
  say(note("warning", question), el("div", { class: "actions" }, choice("keep", "Keep the site’s config"), choice("replace", "Replace it")));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(button, () => upload(form.elements.zip.files[0]));
});
