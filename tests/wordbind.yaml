# yaml-language-server: $schema=../schemas/tests.json

- name: A word scores its length squared, and a hint costs 10 points, and a word on the board
  plays:
    - game: wordbind
      puzzle: "1\nSAMPLE TEXT"
      moves: [{word: apple}, {word: sale}, {hint: true}, {done: true}]
  expect:
    table: {Score: 31, Best word: APPLE, Rank: Warming up}
    leaderboards: {"game-wordbind:points": 31, "game-wordbind:words": 1 word, "game-wordbind:energetic": null}

- name: The whole list earns a badge, and the time to Energetic is ranked
  plays:
    - game: wordbind
      deeds: {points: 1200, time: 400, hints: 0, words-found: 30, extra-words: 1, list-bonus: 500, rank-reached: 4, custom-time: 95}
  expect:
    leaderboards: {"game-wordbind:energetic": 95, "game-wordbind:all-time": 1200}
    badges: {spellbound: true, looseThreads: false}

- name: The placeholder's board counts words that start with P
  plays:
    - game: wordbind
      variant: placeholder
      puzzle: "1\nPLACEHOLDER TEXT"
      moves: [{word: palette}, {word: cortex}, {word: pool}, {done: true}]
  expect:
    leaderboards: {"game-wordbind:placeholder:untitled": 2 items}

- name: Wordbind by a program
  plays: [{game: wordbind, deeds: {time: 20, words-found: 40}}]
  expect: {suspicions: [too-fast]}

- name: A Wordbind play with no count of words is not ranked as having found none
  plays: [{game: wordbind, deeds: {points: 100, time: 61, hints: 0}}]
  expect:
    leaderboards: {"game-wordbind:words": null, "game-wordbind:points": 100}
