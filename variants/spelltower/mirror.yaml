# yaml-language-server: $schema=../../schemas/variant.json

displayName:
  en: Mirror, Mirror
  ru: Свет мой, зеркальце
emoji: 🪞
shortDescription:
  en: Backward letters, and 500 more for each palindrome.
  ru: Буквы отражены, а за каждый палиндром — ещё 500 очков.
help:
  en: |
    1. Trace words of 3 letters or more through touching tiles. Today they are **mirrored**.
    2. A word clears its tiles, and the rest fall. Stop when you like.
    3. A **palindrome**, such as NOON, earns **500 more** on the day's board.
  ru: |
    1. Ведите английские слова от 3 букв по соседним плиткам. Сегодня они **отражены**.
    2. Слово убирает плитки. Закончить можно когда угодно.
    3. **Палиндром**, как NOON, даёт **ещё 500** в рейтинге дня.
uniqueBests: true  # Its tower is smaller than the usual one.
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
      displayName: {en: Score with palindromes, ru: Счёт с палиндромами}
      secondaryName: {en: With bonus, ru: С бонусом}
      valueExp: points + 500 * palindromes
      rules:
        en: Your score, and 500 more for each palindrome.
        ru: Ваш счёт и ещё 500 за каждый палиндром.
      sortValue: -1
  completionTable:
    - {title: {en: Palindromes, ru: Палиндромы}, persistedDeedID: palindromes}
