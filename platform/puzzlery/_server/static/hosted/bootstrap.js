// READY_DATA. The old form serves both contracts, and a game that announces a later one gets both.

import { theme } from "./theme.js";

export function bootstrap({ setup, play, board, settings, contract }) {
  const slug = setup.game;
  const isLater = contract !== undefined && contract !== "1.0";
  // An empty list would make the SDK throw, and bit 512 would make it report to Puzzmo.
  const flagsArr = [0];
  const puzzle = {
    id: String(setup.puzzle),
    name: setup.name,
    puzzle: play.body,
    mostRecentDaily: setup.date && { daily: { dateKey: setup.date, isToday: setup.isToday } },
    game: { slug, displayName: setup.gameName, flagsArr },
  };
  const gameplay = {
    id: String(play.id),
    slug: String(play.id),
    boardState: board.state,
    elapsedTimeSecs: board.seconds,
    additionalTimeAddedSecs: board.penalty,
    combinedTimeSecs: board.seconds + board.penalty,
    completed: play.status === "complete",
    pointsAwarded: setup.points,
    ownerID: "player",
    viewerOwnsPuzzle: true,
    createdAt: new Date(Date.now() - play.seconds * 1000).toISOString(),
  };
  const version = { id: setup.build, label: setup.build.slice(0, 8), featuresArr: [], flagsArr, runtime: { id: setup.build, version: null } };
  return {
    startOrFindGameplay: { gamePlayed: { ...gameplay, puzzle } },
    ...(isLater && {
      session: { gameplay, puzzle },
      game: { id: slug, slug, stableSlug: slug, displayName: setup.gameName, version },
    }),
    // The game is a stranger's, so it is not told who is playing.
    currentUser: null,
    userState: { id: "player", ownerID: "player", gameSettings: { [slug]: settings } },
    theme: theme(),
    hostContext: [{ type: "app", layout: matchMedia("(pointer: coarse)").matches ? "mobile" : "desktop", host: null }],
    appRuntimeContract: isLater ? "1.1" : "1.0",
  };
}
