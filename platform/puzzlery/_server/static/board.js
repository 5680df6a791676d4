// A board's page: brings into view what a phone's screen would leave out.

const current = document.querySelector(".siblings [aria-current]");
if (current?.parentElement) {
  // Not scrollIntoView, which could move the page as well as the row of boards.
  const { left, width } = current.getBoundingClientRect();
  current.parentElement.scrollLeft += left + width / 2 - innerWidth / 2;
}

// "Around me" puts the player in the middle of a page of entries.
document.querySelector(".around-me .standings .mine")?.scrollIntoView({ block: "center" });
