# yaml-language-server: $schema=../schemas/tests.json

- name: Winning by one point is a photo finish
  plays:
    - {game: balda, deeds: {points: 51, cpu-points: 50, hints: 0, completion-type: 1, mode: 2}}
  expect:
    leaderboards: {"game-balda:margin": by 1, "game-balda:league": 6, "game-balda:all-time": 1 win}
    badges: [photoFinish]

- name: A win in the archive counts for the player, but enters no board
  plays:
    - {game: balda, archive: true, deeds: {points: 60, cpu-points: 50, hints: 0, completion-type: 1, mode: 2}}
  expect:
    leaderboards: {"game-balda:points": null}
    userStats: {wins: 1}

- name: Only a win joins the all-time board
  plays:
    - {game: balda, deeds: {points: 50, cpu-points: 50, hints: 0, completion-type: 0, mode: 2}}
  expect:
    leaderboards: {"game-balda:all-time": null, "game-balda:league": 2}

- name: Balda by a program
  plays: [{game: balda, deeds: {time: 12, words-found: 10, mode: 4, completion-type: 1}}]
  expect: {suspicions: [too-fast, beat-ultra-fast]}
