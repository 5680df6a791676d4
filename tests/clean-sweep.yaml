# yaml-language-server: $schema=../schemas/tests.json

- name: The last game of the day completes the sweep
  plays:
    - &first {game: wardle, date: 2027-04-06, offered: 3, deeds: {points: 100}}
    - {<<: *first, game: balda}
    - {<<: *first, game: slidefive}
  expect:
    badges: {"site:clean-sweep": true}
    news: {"site:clean-sweep": solved all 3 of the day's games}

- name: One game is no sweep
  plays: [*first]
  expect:
    badges: {"site:clean-sweep": false}
    news: {"site:clean-sweep": false}
