# yaml-language-server: $schema=../schemas/tests.json

- name: Guessing the word at once reads minds
  plays:
    - game: wardle
      puzzle: |
        1
        CRANE
        2
        1729
      moves: [{word: crane}]
      seconds: 12
  expect:
    deeds: {moves: 1, words: [crane]}
    leaderboards: {"game-wardle:unaided": "0:12", "game-wardle:all-time": 1 win}
    badges: {mindReader: true}

- name: Three wins in a row are a hat trick
  plays:
    - &win {game: wardle, deeds: {points: 300, time: 90, hints: 0, moves: 4, completion-type: 1, mode: 2}}
    - *win
    - *win
  expect:
    userStats: {wins: 3, run: 3}
    badges: [hat-trick]

- name: A loss ends the run
  plays:
    - *win
    - *win
    - {game: wardle, solved: false, deeds: {points: 0, time: 90, hints: 0, moves: 6, completion-type: 2, mode: 2}}
    - *win
  expect:
    userStats: {wins: 3, run: 1}
    badges: []

- name: Guessing the word in no time is suspect
  plays: [{game: wardle, deeds: {points: 600, time: 0.008, moves: 1, completion-type: 1}}]
  expect: {suspicions: {first-guess: true}}

- name: Four Wardle guesses in three seconds
  plays: [{game: wardle, deeds: {points: 300, time: 3, moves: 4, completion-type: 1}}]
  expect: {suspicions: [too-fast]}

- name: A quick Wardle is let be
  plays: [{game: wardle, deeds: {points: 500, time: 6, moves: 2, completion-type: 1}}]
  expect: {suspicions: []}
