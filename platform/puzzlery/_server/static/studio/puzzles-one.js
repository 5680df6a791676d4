import { call } from "../api.js";
import { confirmedCall } from "../confirming.js";
import { url } from "../url.js";
import { act } from "./acting.js";

const { id, date } = document.querySelector("#puzzle").dataset;
const puzzle = `/api/v1/admin/puzzles/${id}`;

function onClick(selector, work) {
  const button = document.querySelector(selector);
  button?.addEventListener("click", () => act(button, work));
}

onClick("#play", async () => {
  const copy = await call("POST", `/api/v1/studio/puzzles/${id}/play`);
  location.assign(url(`/play/${copy.id}`));
});

onClick("#withdraw", async () => {
  await confirmedCall("DELETE", puzzle);
  location.assign(url(`/studio/puzzles?date=${date}`));
});

onClick("#void", async () => {
  await confirmedCall("POST", `${puzzle}/void`);
  location.reload();
});

document.querySelector("#move")?.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target.querySelector("button"), async () => {
    await confirmedCall("PUT", `${puzzle}/date`, { date: event.target.date.value });
    location.reload();
  });
});
