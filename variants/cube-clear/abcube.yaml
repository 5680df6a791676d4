# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day.

alwaysListed: false  # A surprise until its first day.
displayName: {en: ABCube Clear, ru: Кубики с азбукой}
emoji: 🔤
shortDescription:
  en: Every letter from A to Z is on the board. Yes, it can be cleared.
  ru: На поле все буквы от A до Z. И да, его можно очистить.
uniqueBests: true  # Its letters are harder than the usual ones.
look:
  colors: {hue: "#ffd23f"}
  stylesheet: assets/abcube.css
augmentations:
  forceGameSettings: {everyLetter: true}
  persistedDeeds:
    - stableID: alphabet
      valueExp: "count(unique(letters(join(words, ''))))"
  leaderboards:
    - stableID: game-cube-clear:abcube:letters
      displayName: {en: Most of the alphabet, ru: Больше всего букв алфавита}
      secondaryName: {en: Letters used, ru: Разных букв}
      valueExp: alphabet
      subscoreExp: -solveScore
      formatString: {en: "%@ of 26", ru: "%@ из 26"}
      rules:
        en: The different letters in the words of your best attempt. The lower score wins a tie.
        ru: Число разных букв в словах лучшей попытки. При равенстве выше тот, у кого меньше штраф.
      sortValue: 2
