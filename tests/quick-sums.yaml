# yaml-language-server: $schema=../schemas/tests.json
#
# Test cases for Quick Sums. Run them with `puzzlery test`, naming the folder above this one.
# Each case starts on an empty site. Its plays run in order, and `expect` is of the last.

- name: A perfect run enters every board and earns a badge
  plays:
    - game: quick-sums
      deeds: {points: 950, time: 65, hints: 0, moves: 10, longest-run: 10, perfect: true}
  expect:
    leaderboards:
      game-quick-sums:points: 950
      game-quick-sums:time: "1:05" # Text is compared with what players see.
      game-quick-sums:weekly: 950
      game-quick-sums:all-time: 950
    userStats: {perfect-runs: 1}
    badges: [fullMarks]
    news: [] # A first play has no best to beat.
    table: {Longest run: 10 in a row}

- name: A second, better day is news, but a slip keeps it off the time board
  plays:
    - game: quick-sums
      date: 2027-04-01
      deeds: {points: 500, time: 80, hints: 0, moves: 12, longest-run: 8, perfect: false}
    - game: quick-sums
      date: 2027-04-02
      deeds: {points: 700, time: 70, hints: 0, moves: 11, longest-run: 6, perfect: false}
  expect:
    leaderboards: {"game-quick-sums:time": null} # Null is no entry.
    userStats: {points: 1200, longest-run: 8, perfect-runs: null}
    news: {high-score: set a personal best of 700 points}

- name: Times Tables has a board of its own
  plays:
    - {game: quick-sums, variant: times-tables, deeds: {points: 600, time: 90, longest-run: 7}}
  expect:
    leaderboards: {"game-quick-sums:times-tables:run": 7 in a row, "game-quick-sums:points": 600}
