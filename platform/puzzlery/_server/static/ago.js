// Rewrites a feed's dates as "5 minutes ago".

const UNITS = [["day", 86_400], ["hour", 3_600], ["minute", 60]];
const language = document.documentElement.lang;

export function showAges() {
  for (const time of document.querySelectorAll(".feed time")) {
    const moment = new Date(time.dateTime);
    const seconds = (Date.now() - moment) / 1000;
    const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
    const words = new Intl.RelativeTimeFormat(language, { numeric: unit ? "always" : "auto" });
    time.title = moment.toLocaleString(language);
    time.textContent = unit ? words.format(-Math.floor(seconds / length), unit) : words.format(0, "second");
  }
}

showAges();
