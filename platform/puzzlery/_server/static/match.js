// The play page's part in a match: the invitation, and watching for the other player.

import { call, persist } from "./api.js";
import { share } from "./results.js";
import { t } from "./text.js";

const OWN_MOVE_PAUSE_MS = 250;

const byId = (id) => document.getElementById(id);

export async function follow({ latest, outbox, catchUp, toast, onWait, memory }) {
  if (latest().match.invitation) offer(latest().match.invitation, toast, memory);
  while (latest().status === "playing") {
    await visible();
    const url = `/api/v1/plays/${latest().id}?moves=${outbox.index}`;
    const seen = await persist(() => call("GET", url), onWait);
    // The news may be of this page's own move, whose reply is still on its way.
    while (!outbox.isEmpty) await new Promise((resume) => setTimeout(resume, OWN_MOVE_PAUSE_MS));
    if (seen.moves > outbox.index || seen.match.abandoned || seen.match.invitation !== latest().match.invitation) await catchUp();
    if (!seen.match.invitation && !byId("invite").hidden) {
      byId("invite").hidden = true;
      byId("invitation").close();
      toast(t("match.joined", seen.match.players[1]));
    }
  }
}

function offer(invitation, toast, memory) {
  const link = byId("invitation-link");
  link.value = `${location.origin}/join/${invitation}`;
  byId("share-invitation").addEventListener("click", () => {
    link.select();
    share(link.value, toast, () => link.focus());
  });
  byId("invite").hidden = false;
  byId("invite").addEventListener("click", () => byId("invitation").showModal());
  if (!memory.get()) byId("invitation").showModal();
  memory.set(true);
}

async function visible() {
  while (document.hidden) {
    await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
  }
}
