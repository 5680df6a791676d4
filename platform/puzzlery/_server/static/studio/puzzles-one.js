import { call } from "../api.js";
import { act } from "./acting.js";

const { id, date } = document.querySelector("#puzzle").dataset;
const puzzle = `/api/v1/admin/puzzles/${id}`;

function onClick(selector, question, work) {
  const button = document.querySelector(selector);
  button?.addEventListener("click", () => (!question || confirm(question)) && act(button, work));
}

onClick("#play", null, async () => {
  const copy = await call("POST", `/api/v1/studio/puzzles/${id}/play`);
  location.assign(`/play/${copy.id}`);
});

onClick("#withdraw", "Delete this puzzle?", async () => {
  await call("DELETE", puzzle);
  location.assign(`/studio/puzzles?date=${date}`);
});

onClick("#void", "Void this puzzle for good? Its results leave the boards.", async () => {
  await call("POST", `${puzzle}/void`);
  location.reload();
});

document.querySelector("#move")?.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target.querySelector("button"), async () => {
    await call("PUT", `${puzzle}/date`, { date: event.target.date.value });
    location.reload();
  });
});
