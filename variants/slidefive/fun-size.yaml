# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day.

displayName: {en: Slidefive Fun Size, ru: Slidefive эконом}
emoji: 🍬
shortDescription:
  en: Same great game, with 40% fewer letters.
  ru: Тот же вкус, на 40% меньше букв.
help:
  en: |
    1. Owing to the rising cost of letters, five is now **three**.
    2. Slide the columns to spell a word in the centre row, then guess it.
    3. You learn how many letters are in place. Contents may have settled.
  ru: |
    1. Буквы подорожали, поэтому пять теперь равно **трём**.
    2. Сложите английское слово в средней строке.
    3. Вы узнаете, сколько букв на месте. Возможна усушка и утруска.
alwaysListed: false  # A surprise until its first day.
uniqueBests: true
look:
  colors: {hue: "#ff8fb1"}
  stylesheet: assets/fun-size.css
augmentations:
  forceGameSettings: {wordLength: 3}
  leaderboards:
    - stableID: game-slidefive:fun-size:unit-price
      displayName: {en: Lowest unit price, ru: Самая низкая цена}
      secondaryName: {en: Unit price, ru: Цена буквы}
      valueExp: round(100 * time / 3)
      order: Lower=better
      formatString: {en: "%. s a letter", ru: "%. с за букву"}
      rules:
        en: The seconds that you paid for each letter. Shop around.
        ru: Сколько секунд вы заплатили за каждую букву.
      sortValue: -1
