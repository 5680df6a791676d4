# yaml-language-server: $schema=../../schemas/variant.json
# For April Fools' day.

displayName: {en: SpellBungalow, ru: Словобунгало}
emoji: 🏡
shortDescription:
  en: Planning permission for the tower was refused.
  ru: Строительство башни не согласовали.
help:
  en: |
    1. Trace words of 3 letters or more through this **charming, low-rise** property.
    2. A word knocks through its tiles, and the rest fall. Stop when you like.
    3. Every point adds **$100** to the asking price. No stairs!
  ru: |
    1. Ведите английские слова от 3 букв по **уютному невысокому** дому.
    2. Слово сносит свои плитки. Закончить можно когда угодно.
    3. Каждое очко поднимает цену дома на **$100**. Без лестниц!
alwaysListed: false  # A surprise until its first day.
uniqueBests: true  # It has far fewer tiles than a tower.
look:
  colors: {hue: "#a8dd8a"}
  stylesheet: assets/bungalow.css
augmentations:
  forceGameSettings:
    columns: 10
    rows: 4
    stars: 2
    rareTiles: 1
    targets: [cozy, fence, garage, garden, gnome, hedge, kettle, lawn, pantry, patio, porch, shed, sofa]
  leaderboards:
    - stableID: game-spelltower:bungalow:price
      displayName: {en: Asking price, ru: Цена дома}
      valueExp: 100 * points
      formatString: "$%@"
      rules:
        en: $100 for each point. The market has gone mad.
        ru: По $100 за очко. Рынок сошёл с ума.
      sortValue: -1
