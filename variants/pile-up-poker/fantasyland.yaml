# yaml-language-server: $schema=../../schemas/variant.json

alwaysListed: true
displayName: {en: Fantasyland, ru: Покер-мечта}
emoji: 🏰
shortDescription:
  en: Pile-Up Poker with all twenty cards at once.
  ru: Покер-пасьянс, в котором все двадцать карт видны сразу.
uniqueBests: true  # Seeing every card makes for far higher winnings.
augmentations:
  forceGameSettings: {fantasyland: true}
