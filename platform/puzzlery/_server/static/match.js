// The play page's part in a match: the invitation, and watching for the other player.

import { call } from "./api.js";
import { share } from "./results.js";
import { t } from "./text.js";
import { insist } from "./trouble.js";
import { url } from "./url.js";

const byId = (id) => document.getElementById(id);

export async function follow({ latest, outbox, catchUp, toast, onWait, memory }) {
  if (latest().match.invitation) offer(latest().match.invitation, toast, memory);
  let hasRival = showRival(latest().match);
  while (latest().status === "playing") {
    await visible();
    const path = `/api/v1/plays/${latest().id}?moves=${outbox.index}`;
    const seen = await insist(() => call("GET", path), onWait);
    // The news may be of this page's own move, whose reply is still on its way.
    await outbox.drained();
    const hasJoined = !hasRival && seen.match.players[1];
    if (seen.moves > outbox.index || seen.status !== latest().status || hasJoined) await catchUp();
    if (hasJoined) {
      hasRival = showRival(seen.match);
      byId("invite").hidden = true;
      byId("invitation").close();
      toast(t("match.joined", seen.match.players[1]));
    }
  }
}

function showRival({ players, seat, invited }) {
  const rival = players[1 - seat];
  byId("rival-name").textContent = t(rival ? "match.playing" : invited ? "match.rematch.sent" : "match.unseated", rival ?? invited ?? {});
  return Boolean(rival);
}

export function offer(invitation, toast, memory) {
  const link = byId("invitation-link");
  link.value = location.origin + url(`/join/${invitation}`);
  byId("share-invitation").addEventListener("click", () => {
    link.select();
    share(link.value, toast, () => link.focus());
  });
  byId("invite").hidden = false;
  byId("invite").addEventListener("click", () => byId("invitation").showModal());
  if (!memory.get()) byId("invitation").showModal();
  memory.set(true);
}

export async function visible() {
  while (document.hidden) {
    await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
  }
}
