# yaml-language-server: $schema=../schemas/tests.json

- name: A perfect solve loses points only for its time
  plays:
    - &perfect
      game: flipart
      puzzle: "1\nAabB\nacdb\ncCDd\nA1 B2"
      moves: [{turns: [0, 1, 1]}]
      seconds: 20
  expect:
    leaderboards: {"game-flipart:points": 2900, "game-flipart:turns": 3 turns}
    userStats: {pictures: 1, perfects: 1}

- name: A piece spun all the way round costs 200, and misses the mini's board
  plays:
    - {<<: *perfect, variant: mini, moves: [{turns: [2, 2, 2, 2]}, {turns: [0, 1, 1]}]}
  expect:
    leaderboards: {"game-flipart:points": 2700, "game-flipart:mini:perfect": null}
    userStats: {pictures: 1, perfects: 0, turns: 7}

- name: With invisible pieces, each full spin is a peek
  plays:
    - {<<: *perfect, variant: invisible, moves: [{turns: [2, 3, 2, 3, 2, 3, 2, 3, 0, 1, 1]}]}
  expect:
    leaderboards: {"game-flipart:invisible:peeks": 2 peeks}

- name: A large picture at par is news
  plays:
    - {game: flipart, deeds: {points: 2500, time: 100, moves: 30, excess-moves: 0, par: 30, cells: 63}}
  expect:
    news: {perfect: finished a large picture in a perfect 30 turns}

- name: Flipart by a program
  plays: [{game: flipart, deeds: {time: 2, moves: 20, excess-moves: 0, par: 20}}]
  expect: {suspicions: [too-fast, perfect-at-once]}

- name: Quick fingers in Flipart are let be
  plays: [{game: flipart, deeds: {time: 12, moves: 20, excess-moves: 0, par: 20}}]
  expect: {suspicions: []}
