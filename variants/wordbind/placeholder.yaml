# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day. Everything that looks unfinished here is meant.

displayName: {en: "[Game name here]", ru: "[Название игры]"}
emoji: 🚧
shortDescription:
  en: "TODO: write a description. DO NOT PUBLISH."
  ru: "TODO: придумать описание. НЕ ПУБЛИКОВАТЬ."
help:
  en: |
    1. Lorem ipsum: make words of 4 or more letters, **left to right**.
    2. Skip any letter, or use one twice running. *(Is this fun? Check.)*
    3. Reach a rank, then Finish. **Swap in the real puzzle by 1 April!**
  ru: |
    1. Текст-рыба: английские слова от 4 букв, **слева направо**.
    2. Букву можно пропустить или взять дважды. *(Это весело? Проверить.)*
    3. Получите ранг, затем «Готово». **Заменить до 1 апреля!**
alwaysListed: false  # A surprise until its first day.
uniqueBests: true  # Its list is longer than the usual ones.
look:
  colors: {hue: "#cccccc"}
  light: {paper: "#ffffff", sunken: "#eeeeee", ink: "#000000", inkSoft: "#555555", line: "#767676", shade: "#ffffff", accent: "#0000ee"}
  dark: {paper: "#1e1e1e", surface: "#2d2d2d", sunken: "#121212", tile: "#2d2d2d", inkSoft: "#bbbbbb", line: "#909090", shade: "#1e1e1e", accent: "#9e9eff"}
  font: mono
  radius: 0
  stroke: 1
  stylesheet: assets/placeholder.css
augmentations:
  forceGameSettings: {phrase: placeholder text}
  leaderboards:
    - stableID: game-wordbind:placeholder:untitled
      displayName: {en: Untitled board (2), ru: Новый рейтинг (2)}
      valueExp: count(filter(words, w => startsWith(w, 'p')))
      subscoreExp: -time
      formatString: {en: "%@ %p(item|items)", ru: "%@ шт."}
      rules:
        en: "Counts your words that start with P, for Placeholder.\nTODO: think of a real rule."
        ru: "Считает ваши слова на букву P, как в PLACEHOLDER.\nTODO: придумать настоящее правило."
      sortValue: -1
