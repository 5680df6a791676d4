# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day.

displayName: {en: Honest Wardle, ru: Честный Wardle}
emoji: 🤥
shortDescription:
  en: Every colour is true. Except one in each row.
  ru: Все цвета правдивы. Кроме одного в каждой строке.
help:
  en: |
    1. Find the hidden word in eight guesses. Would we lie to you?
    2. Yes. **One tile in every row** has the wrong colour.
    3. The word is something **dishonest**. That much is true.
  ru: |
    1. Угадайте английское слово за восемь попыток. Разве мы обманем?
    2. Да. **В каждой строке одна плитка** не того цвета.
    3. Загадано что-то **жульническое**. Вот это правда.
alwaysListed: false  # A surprise until its first day.
uniqueBests: true
look:
  colors: {hue: "#f2c29b"}
  stylesheet: assets/totally-honest.css
augmentations:
  forceGameSettings:
    colours: lie-each-row
    guesses: 8
    computer: false
    targets: [alias, alibi, bluff, bogus, bribe, cheat, crook, decoy, dodge, fable, "false", feign, feint,
      forge, fraud, fudge, guile, guise, joker, knave, phony, prank, quack, rogue, shady, sneak, spoof, trick]
  suspicions:
    - {stableID: first-guess, disabled: true}  # With so few answers, a lucky guess is common.
  leaderboards:
    - stableID: game-wardle:totally-honest:lies
      displayName: {en: Lie detector, ru: Детектор лжи}
      valueExp: moves - 1  # The winning row tells the truth.
      subscoreExp: time
      filterExp: completionType == 1 && hints == 0
      order: Lower=better
      formatString: {en: "%@ %p(lie|lies)", ru: "%@ %p(обман|обмана|обманов)"}
      rules:
        en: Find the word with no hint, having been lied to the fewest times.
        ru: Угадайте слово без подсказок, дав обмануть себя как можно меньше раз.
      sortValue: -1
