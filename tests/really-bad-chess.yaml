# yaml-language-server: $schema=../schemas/tests.json

- name: A pawn's mate in one enters the boards and earns its badges
  plays:
    - game: really-bad-chess
      puzzle: 7k/P5pp/8/8/8/8/8/4K3 w - - 0 1
      moves: [{move: a7a8q}]
  expect:
    table: {Result: Checkmate, Mated with: Pawn}
    leaderboards: {"game-really-bad-chess:moves": 1 move, "game-really-bad-chess:all-time": 2950}
    userStats: {wins: 1, promotions: 1}
    badges: [notAScratch, peasantsRevolt]

- name: Resigning at once is not the fewest moves
  plays:
    - game: really-bad-chess
      puzzle: 7k/P5pp/8/8/8/8/8/4K3 w - - 0 1
      moves: [{resign: true}]
  expect:
    leaderboards:
      "game-really-bad-chess:moves": null
      "game-really-bad-chess:losses": null
      "game-really-bad-chess:time": null
      "game-really-bad-chess:all-time": null

- name: A hint costs 100 points and the day's boards
  plays:
    - game: really-bad-chess
      puzzle: 7k/P5pp/8/8/8/8/8/4K3 w - - 0 1
      moves: [{hint: true}, {move: a7a8r}]
  expect:
    leaderboards: {"game-really-bad-chess:moves": null, "game-really-bad-chess:weekly": 2850}

- name: Really Checkers Chess ranks the pieces taken
  plays:
    - game: really-bad-chess
      variant: really-checkers
      puzzle: 1n5k/6pp/8/8/8/8/8/1R2K3 w - - 0 1
      moves: [{move: b1b8}]
  expect:
    leaderboards: {"game-really-bad-chess:really-checkers:jumps": 1 piece}

- name: Chess by an engine
  plays: [{game: really-bad-chess, deeds: {time: 9, moves: 14, completion-type: 1}}]
  expect: {suspicions: [too-fast]}
