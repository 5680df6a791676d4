# yaml-language-server: $schema=../schemas/tests.json

- name: On a Starry Weekend, each star is worth 250 more
  plays:
    - {game: spelltower, date: 2027-04-03, deeds: {points: 1000, bonus-tiles-used: 2}}
  expect:
    leaderboards: {"game-spelltower:starry-weekend": 1500, "game-spelltower:points": 1000}
    badges: {stargazer: true}

- name: On a Monday, stars are worth no more
  plays:
    - {game: spelltower, date: 2027-04-05, deeds: {points: 1000, bonus-tiles-used: 2}}
  expect:
    leaderboards: {"game-spelltower:starry-weekend": null, "game-spelltower:all-time": 1000}
    badges: {stargazer: false}

- name: Stopping early does not win the mini's fewest words
  plays:
    - {game: spelltower, variant: mini, deeds: {points: 90, time: 9, words-found: 1, completion-type: 0}}
  expect:
    leaderboards: {"game-spelltower:mini:fewest-words": null, "game-spelltower:full-clear": null}

- name: Spelltower by a program
  plays: [{game: spelltower, deeds: {time: 10, words-found: 20, completion-type: 1}}]
  expect: {suspicions: [too-fast, clear-at-once]}

- name: A planned Spelltower clear is let be
  plays: [{game: spelltower, deeds: {time: 200, words-found: 20, completion-type: 1}}]
  expect: {suspicions: []}
