# yaml-language-server: $schema=../schemas/tests.json

- name: A seventh day in a row is news
  plays:
    - &day {game: slidefive, deeds: {points: 50, time: 60, moves: 4, par: 5, medal: 2}}
    - *day
    - *day
    - *day
    - *day
    - *day
    - *day
  expect:
    news: {streak: is on a 7-day streak}
    userStats: {medals: 7, under-par: 7}
    leaderboards: {"game-slidefive:golds": null, "game-slidefive:all-time": 50}

- name: A Slidefour sprint is not the time to beat in Slidefive
  plays:
    - {game: slidefive, deeds: {points: 91, time: 60, medal: 3}}
    - {game: slidefive, variant: slidefour, deeds: {points: 100, time: 10, medal: 4}}
    - {game: slidefive, deeds: {points: 95, time: 40, medal: 3}}
  expect:
    news: [best-time]

- name: Slidefive with the word known
  plays: [{game: slidefive, deeds: {time: 3, moves: 1}}]
  expect: {suspicions: [first-guess]}

- name: Slidefive by a program
  plays: [{game: slidefive, deeds: {time: 3, moves: 8}}]
  expect: {suspicions: [too-fast]}
