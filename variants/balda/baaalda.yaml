# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day.

displayName: {en: Baaalda, ru: Бе-е-алда}
emoji: 🐑
shortDescription:
  en: A sheep did the scoring. It only rates B and A.
  ru: Очки считала овца. Она ценит только B и A.
help:
  en: |
    1. Add a letter to the grid, and trace a noun through it.
    2. Each **B is worth 20** and each **A is worth 10**. The sheep gives any other letter 1.
    3. Outscore the computer. Ewe can do it.
  ru: |
    1. Поставьте букву и проведите через неё английское существительное.
    2. Латинская **B стоит 20**, **A — 10**. За прочие буквы овца даёт 1.
    3. Обыграйте компьютер. Упрямство приветствуется.
alwaysListed: false  # A surprise until its first day.
uniqueBests: true
look:
  colors: {hue: "#b5e48c"}
  light: {paper: "#e6f6d5", sunken: "#c9e8ac"}
  dark: {paper: "#14240f", sunken: "#0d1a09"}
  stylesheet: assets/baaalda.css
augmentations:
  forceGameSettings:
    language: en
    level: 1
    scoring: values
    letterValues: {a: 10, b: 20, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1, l: 1, m: 1,
      "n": 1, o: 1, p: 1, q: 1, r: 1, s: 1, t: 1, u: 1, v: 1, w: 1, x: 1, "y": 1, z: 1}
    targets: [bleat, field, flock, grass, sheep]
  leaderboards:
    - stableID: game-balda:baaalda:bleats
      displayName: {en: Most bleats, ru: Кто больше блеял}
      valueExp: count(filter(words, w => includes(w, 'ba')))
      subscoreExp: points
      formatString: {en: "%@ %p(baa|baas)", ru: "%@ бе-е"}
      rules:
        en: Your words that have BA in them, such as BARN or TUBA. Points settle a tie.
        ru: Ваши слова, в которых есть BA, как BARN или TUBA. При равенстве решают очки.
      sortValue: -1
