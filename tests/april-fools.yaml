# yaml-language-server: $schema=../schemas/tests.json

- name: Honest Wardle counts the rows that lied
  plays:
    - {game: wardle, variant: totally-honest, deeds: {points: 600, time: 90, hints: 0, moves: 4, completion-type: 1, mode: 1}}
  expect:
    leaderboards: {"game-wardle:totally-honest:lies": 3 lies}

- name: Fun Size prices each of its three letters
  plays:
    - game: slidefive
      variant: fun-size
      puzzle: "1\nCBDFGHM\nAEIOURL\nTNRSDGP\nCAT"
      moves: [{word: cat}]
      seconds: 20
  expect:
    leaderboards: {"game-slidefive:fun-size:unit-price": 6.67 s a letter}

- name: A bungalow sells for $100 a point
  plays:
    - game: spelltower
      variant: bungalow
      puzzle: "1\n4x3\nCAT.\nNOON\nFISH"
      moves: [{word: cat}, {word: noon}, {done: true}]
  expect:
    leaderboards: {"game-spelltower:bungalow:price": "$4,500"}

- name: Only words with BA in them are bleats
  plays:
    - game: balda
      variant: baaalda
      deeds: {points: 90, cpu-points: 50, hints: 0, completion-type: 1, mode: 1, words: [barn, crab, tuba]}
  expect:
    leaderboards: {"game-balda:baaalda:bleats": 2 baas}

- name: Each word weighs five seconds on the Leaning Trioshift
  plays:
    - {game: typeshift, variant: trioshift/leaning, deeds: {time: 100, tiles-in-puzzle: 30, words-found: 12}}
  expect:
    leaderboards: {"game-typeshift:leaning:escape": "2:40", "game-typeshift:trio:tiles-per-word": "2.50"}

- name: A lucky first guess is common in Honest Wardle
  plays:
    - {game: wardle, variant: totally-honest, deeds: {time: 9, moves: 1, completion-type: 1}}
  expect: {suspicions: []}
