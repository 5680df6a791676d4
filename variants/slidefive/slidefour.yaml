# yaml-language-server: $schema=../../schemas/variant.json

displayName: Slidefour
emoji: 🏁
shortDescription: A four-letter sprint. Win, and race the champions next week.
help: |
  Slide the columns to spell a **four-letter** word in the middle row, and guess it. You learn how
  many letters match the hidden word in the same place, but not which. Find it as fast as you can.

  The day's fastest player moves to the **champions' board** for the next seven days.
look:
  colors: {hue: "#ff9f80"}
augmentations:
  forceGameSettings: {wordLength: 4, columnHeight: 5}
  leaderboards:
    - stableID: game-slidefive:slidefour:sprint
      displayName: Sprint
      deedID: time
      order: Lower=better
      formatString: "[time]"
      championsLeague: true
      sortValue: -1
    - {stableID: "game-slidefive:time", disabled: true}
