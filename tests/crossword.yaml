# yaml-language-server: $schema=../schemas/tests.json

- name: A solve with no help is on every board
  plays:
    - game: crossword
      date: 2027-04-06
      deeds: &clean {time: 50, points: 667, plonks: 5, entries: 10, hints: 0, checks: 0, reveals: 0}
  expect:
    leaderboards:
      game-crossword:time: 50
      game-crossword:points: 667
      game-crossword:plonks: 5
      game-crossword:all-time: 667
    badges: {inInk: true, minuteMini: true, plonkPlonkPlonk: true}
    userStats: {best-mini: 50, clean-solves: 1, plonks: 5}
    news: {best-mini: false}

- name: Hints cost nothing on the boards
  plays: [{game: crossword, deeds: {<<: *clean, hints: 3}}]
  expect:
    leaderboards: {"game-crossword:time": 50, "game-crossword:points": 667}
    badges: {inInk: false, minuteMini: true}

- name: A check takes a play off the day's boards
  plays: [{game: crossword, deeds: {<<: *clean, checks: 1}}]
  expect: &helped
    leaderboards:
      game-crossword:time: null
      game-crossword:points: null
      game-crossword:plonks: null
      game-crossword:earliest: null
      game-crossword:all-time: 667
    badges: {inInk: false, minuteMini: false, plonkPlonkPlonk: false}

- name: So does a reveal
  plays: [{game: crossword, deeds: {<<: *clean, reveals: 1}}]
  expect: *helped

- name: A quicker mini is news, even after a revealed grid that was quicker still
  plays:
    - {game: crossword, date: 2027-04-05, deeds: *clean}
    - {game: crossword, date: 2027-04-06, deeds: {<<: *clean, time: 5, reveals: 9}}
    - {game: crossword, date: 2027-04-07, deeds: {<<: *clean, time: 40}}
  expect:
    userStats: {best-mini: 40, clean-solves: 2}
    news: {best-mini: "set a personal best of 0:40 in the mini"}

- name: The hundredth plonk earns a badge
  plays:
    - {game: crossword, date: 2027-04-05, deeds: {<<: *clean, plonks: 95}}
    - {game: crossword, date: 2027-04-06, deeds: *clean}
  expect:
    badges: {hundred-plonks: true, cruciverbalist: false}

- name: Hints Only ranks by hints, and its time is no best for the mini
  plays:
    - {game: crossword, date: 2027-03-31, deeds: *clean}
    - {game: crossword, date: 2027-04-01, variant: hints-only, deeds: {<<: *clean, time: 30, hints: 4}}
  expect:
    leaderboards: {"game-crossword:hints-only:fewest-hints": 4}
    userStats: {best-mini: 50}
    news: {best-mini: false}

- name: Downs Only has a badge of its own
  plays: [{game: crossword, variant: downs-only, deeds: *clean}]
  expect:
    badges: {downToEarth: true}

- name: A crossword typed from memory
  plays: [{game: crossword, deeds: {time: 4, entries: 10, reveals: 0, paused-time: 0}}]
  expect: {suspicions: [too-fast]}

- name: A crossword solved with the clock stopped
  plays: [{game: crossword, deeds: {time: 12, entries: 10, reveals: 0, paused-time: 300}}]
  expect: {suspicions: [solved-while-paused]}

- name: A champion's mini crossword is let be
  plays: [{game: crossword, deeds: {time: 9, entries: 10, reveals: 0, paused-time: 0}}]
  expect: {suspicions: []}

- name: Revealing a crossword is quick, and honest
  plays: [{game: crossword, deeds: {time: 3, entries: 10, reveals: 19, paused-time: 60}}]
  expect: {suspicions: []}
