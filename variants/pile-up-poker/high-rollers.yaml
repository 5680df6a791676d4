# yaml-language-server: $schema=../../schemas/variant.json

# For April Fools' day. Nobody can see it or practise it until its first puzzle opens.
alwaysListed: false
displayName: {en: High Rollers, ru: Высший свет}
emoji: 👑
shortDescription:
  en: Someone has lost the small cards. Only tens to aces are left.
  ru: Мелкие карты потерялись. Остались только от десятки до туза.
help:
  en: |
    1. Place four cards of five. Rows, columns and corners are poker hands.
    2. The deck is only **tens to aces**, and you will get all 20.
    3. Today’s own board counts **straight flushes**.
  ru: |
    1. Кладите четыре карты из пяти. Ряды, столбцы и углы — комбинации.
    2. В колоде только карты **от десятки до туза**, и придут все 20.
    3. Особый рейтинг дня считает **стрит-флеши**.
uniqueBests: true  # Its winnings are far above the usual game's.
look:
  colors: {hue: "#f2c94c"}
  stylesheet: assets/high-rollers.css
augmentations:
  forceGameSettings: {lowestCard: 10}
  leaderboards:
    - stableID: game-pile-up-poker:high-rollers:straight-flushes
      displayName: {en: Most straight flushes, ru: Больше всего стрит-флешей}
      secondaryName: {en: Straight flushes, ru: Стрит-флеши}
      deedID: straight-flushes
      subscoreExp: points
      rules:
        en: The most straight flushes win, and then the biggest winnings.
        ru: Побеждает тот, у кого больше стрит-флешей, а при равенстве — выигрыш.
      sortValue: -1
