// "Around me" puts the player in the middle of a page of entries, which is below a phone's screen.

document.querySelector(".standings .mine")?.scrollIntoView({ block: "center" });
