// Rewrites a feed's dates as "5 minutes ago".

const UNITS = [["day", 86_400], ["hour", 3_600], ["minute", 60]];
const language = document.documentElement.lang;
const relative = new Intl.RelativeTimeFormat(language);

for (const time of document.querySelectorAll(".feed time")) {
  const moment = new Date(time.dateTime);
  const seconds = (Date.now() - moment) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  time.title = moment.toLocaleString(language);
  time.textContent = unit
    ? relative.format(-Math.floor(seconds / length), unit)
    : new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(0, "second");
}
