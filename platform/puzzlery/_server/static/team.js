// The play page's part in a team: following the other members, and showing them this one's cursor.

import { call } from "./api.js";
import { el } from "./dom.js";
import { offer, visible } from "./match.js";
import { t } from "./text.js";
import { insist } from "./trouble.js";
import { url } from "./url.js";

/**
 * @typedef {{id: number, name: string, seat: number, present: boolean, cursor: unknown}} Member
 * @typedef {{seat: number, members: Member[], moves: number, invitation: string | null}} Team
 * @typedef {{version: string, status: string, team: Team, view: object | null}} News
 * @typedef {object} Page
 * @property {() => {id: number, status: string, team: Team}} latest The play.
 * @property {{drained(): Promise<unknown>}} outbox
 * @property {() => Promise<unknown> | undefined} flush Makes the moves that the game is holding back.
 * @property {(news: News) => void} onNews
 * @property {(text: string) => void} toast
 * @property {(waiting?: boolean) => void} onWait
 * @property {{get(): unknown, set(value: unknown): void}} memory Whether the invitation has been shown.
 */

// By seat.
const HUES = ["tangerine", "mint", "rose", "lilac"];
// Cursors and moves together must stay within a player's 300 writes a minute.
const MS_BETWEEN_CURSORS = 500;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** The others who are present, as a game is told of them. @param {Team} team */
export function teammatesIn({ seat, members }) {
  const others = members.filter((member) => member.present && member.seat !== seat);
  return others.map(({ name, seat, cursor }) => ({ name, cursor, color: `var(--${HUES[seat]})` }));
}

/**
 * Sends the latest cursor now and then. One that is lost is not sent again, as the next replaces it.
 * @param {number} playId
 */
export function cursorSender(playId) {
  /** @type {{cursor: unknown} | null} */
  let waiting = null;
  let isSending = false;
  /** @param {unknown} cursor */
  return async (cursor) => {
    waiting = { cursor };
    if (isSending) return;
    isSending = true;
    while (waiting) {
      const sent = call("PUT", `/api/v1/plays/${playId}/cursor`, waiting);
      waiting = null;
      await Promise.allSettled([sent, new Promise((rested) => setTimeout(rested, MS_BETWEEN_CURSORS))]);
    }
    isSending = false;
  };
}

/** Resolves once the play is complete. @param {Page} page */
export async function follow({ latest, outbox, flush, onNews, toast, onWait, memory }) {
  const { id, team } = latest();
  let known = team;
  let after = "";
  if (team.members.length > 1) memory.set(true);
  // A full team has no invitation, so the dialog is set up when a seat is first seen to be free.
  let isOffered = false;
  const draw = () => {
    if (known.invitation && !isOffered) offer(known.invitation, toast, memory);
    isOffered ||= Boolean(known.invitation);
    drawMembers(known);
  };
  draw();
  offerLeaving(id, flush, toast);
  document.addEventListener("visibilitychange", () => document.hidden && flush());

  while (latest().status === "playing") {
    await visible();
    const path = `/api/v1/plays/${id}/team${after && `?after=${after}`}`;
    /** @type {News} */
    const news = await insist(() => call("GET", path), onWait);
    // The last move may be this page's own, and its reply then ends the play.
    if (news.status === "complete") await outbox.drained();
    for (const member of news.team.members.filter((each) => !known.members.some((old) => old.id === each.id))) {
      dialog("invitation").close();
      toast(t("match.joined", member));
    }
    if (latest().status !== "playing") return;
    [known, after] = [news.team, news.version];
    draw();
    onNews(news);
  }
}

/** For a play that is complete, where it no longer matters who is away. @param {Team} team */
export function end(team) {
  drawMembers({ ...team, members: team.members.map((member) => ({ ...member, present: true })) });
  byId("leave").hidden = true;
  for (const id of ["invitation", "leaving"]) dialog(id).close();
}

/** @param {Team} team */
function drawMembers({ seat, members, invitation }) {
  const chips = members.map(({ name, present, seat: theirs }) => {
    const away = !present && el("span", { class: "visually-hidden" }, ` (${t("team.away")})`);
    return el("li", { class: present ? `hue-${HUES[theirs]}` : "away" }, el("bdi", {}, theirs === seat ? t("match.you") : name), away);
  });
  byId("members").replaceChildren(...chips);
  byId("invite").hidden = !invitation;
}

/** @param {number} playId @param {Page["flush"]} flush @param {Page["toast"]} toast */
function offerLeaving(playId, flush, toast) {
  byId("leave").hidden = false;
  byId("leave").addEventListener("click", () => dialog("leaving").showModal());
  byId("confirm-leaving").addEventListener("click", async () => {
    try {
      await flush();
      await call("POST", `/api/v1/plays/${playId}/leave`);
      location.replace(url("/"));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  });
}
