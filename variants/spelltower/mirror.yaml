# yaml-language-server: $schema=../../schemas/variant.json

displayName: Mirror, Mirror
emoji: 🪞
shortDescription: Backward letters, and 500 more for each palindrome.
help: |
  Trace words of three letters or more through touching tiles, diagonals included. A word clears
  its tiles, and the rest fall. Long words and stars score more. Stop when you like.

  Today the letters are **mirrored**. Each **palindrome**, such as NOON or LEVEL, is worth **500
  more** on the day's own board. The tower hides a few, and some show only after tiles fall.
look:
  colors: {hue: "#b9d7ea"}
  stylesheet: assets/mirror.css
augmentations:
  forceGameSettings:
    columns: 7
    rows: 9
    targets: [civic, deed, kayak, level, madam, noon, peep, radar, refer, rotor, sees, stats, tenet, toot]
  persistedDeeds:
    - {stableID: palindromes, valueExp: "count(filter(words, w => w == reverse(w)))"}
  leaderboards:
    - stableID: game-spelltower:mirror:bonus
      displayName: Score with palindromes
      secondaryName: With bonus
      valueExp: points + 500 * palindromes
      sortValue: -1
  completionTable:
    - {title: Palindromes, persistedDeedID: palindromes}
