# yaml-language-server: $schema=../schemas/tests.json

- name: Half of a good score adds 50 to the week
  plays: [{game: wardle, deeds: {points: 200}}]
  expect:
    leaderboards: {"site:all-rounder": 50}

- name: A huge score adds only 100
  plays: [{game: spelltower, deeds: {points: 9000}}]
  expect:
    leaderboards: {"site:all-rounder": 100}
