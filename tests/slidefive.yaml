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
    leaderboards: {"game-slidefive:golds": null}
