# yaml-language-server: $schema=../../schemas/variant.json

displayName: {en: Vowel Thief, ru: Похититель гласных}
emoji: 🦝
shortDescription:
  en: Someone has made off with the vowels.
  ru: Кто-то утащил все гласные.
help:
  en: |
    Slide the columns until the middle row spells a word, which colours its tiles. Colour them all.

    Today every **A, E, I, O and U** is hidden behind a **?**. Work out which is which from the
    words that you find.
  ru: |
    Двигайте столбцы, пока в средней строке не сложится английское слово. Оно закрасит свои фишки.
    Закрасьте их все.

    Сегодня все **A, E, I, O и U** спрятаны за знаком **?**. Где какая, подскажут найденные слова.
look:
  colors: {hue: "#ffd166"}
  stylesheet: assets/vowel-thief.css
augmentations:
  completionNotables:
    - notableName: caughtTheThief
      title: {en: Caught the Thief, ru: Вор пойман}
      icon: 🦝
      description:
        en: Solve Vowel Thief without a hint.
        ru: Решите «Похитителя гласных» без подсказок.
      valueExp: hints == 0
