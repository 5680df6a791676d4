// What a new file says at first. Each passes the checker, and is there to be changed.

import { gameOf, isAchievements, isAsset, isEvent, isPage } from "./editor-drafts.js";

const DAY_MS = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

const ACHIEVEMENTS = `{
  // unlockExp sees this play as round.…, the player's stats as game.player.…,
  // and the site's as game.everyone.…
  "achievements": [
    {
      "stableID": "ten-plays",
      "name": "Regular",
      "icon": "🏅",
      "description": "Finish ten puzzles.",
      "unlockExp": "game.player.played >= 10"
    }
  ]
}
`;

const STYLESHEET = `/* Every built-in game has the parts board, tile and letter. */
[data-part="letter"] {
  scale: -1 1;
}
`;

const PAGE = `# Title

Write in **Markdown**, with [links](https://example.com), lists and tables.
`;

const event = (slug, game) => `{
  "displayName": "${slug[0].toUpperCase()}${slug.slice(1).replaceAll("-", " ")}",
  "description": "Score a point to earn the badge.",
  // Both days are included. To repeat it, add "every": "week" or "year".
  "from": "${inDays(7)}",
  "to": "${inDays(8)}",
  // Values for every expression while it runs. With "boost": 2, write points * (boost || 1).
  "names": {},
  // A shared goal: "goal": { "siteStatStableID": "…", "target": 1000 },
  // A game can gain leaderboards, completionSidebar, completionNotables, news, siteStats and suspicions.
  "games": [
    {
      "game": ${JSON.stringify(game)},
      "completionNotables": [
        { "notableName": "${slug}", "icon": "🎉", "valueExp": "points > 0" }
      ]
    }
  ]
}
`;

export function starterText(path, game) {
  if (isAsset(path)) return STYLESHEET;
  if (isPage(path)) return PAGE;
  if (isEvent(path)) return event(gameOf(path), game);
  return isAchievements(path) ? ACHIEVEMENTS : "{}\n";
}
