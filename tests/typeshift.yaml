# yaml-language-server: $schema=../schemas/tests.json

- name: Hints cost a tenth each on the weekly board, and rule out fewest words
  plays:
    - {game: typeshift, deeds: {points: 400, time: 100, hints: 2, words-found: 5, excess-moves: 0}}
  expect:
    leaderboards: {"game-typeshift:weekly": 400, "game-typeshift:fewest-words": null, "game-typeshift:all-time": 400}
    badges: {notAWordWasted: false}

- name: Trioshift ranks new tiles a word
  plays:
    - {game: typeshift, variant: trioshift, deeds: {time: 100, tiles-in-puzzle: 30, words-found: 12}}
  expect:
    leaderboards: {"game-typeshift:trio:tiles-per-word": "2.50"}

- name: Typeshift by a program
  plays: [{game: typeshift, deeds: {time: 3, words-found: 5, hints: 0, completion-type: 1}}]
  expect: {suspicions: [too-fast]}

- name: Typeshift with the core words known
  plays: [{game: typeshift, deeds: {time: 8, words-found: 5, hints: 0, completion-type: 1}}]
  expect: {suspicions: [perfect-at-once]}
