// Interface text, which the page loads first, in its own language.

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);

export function embedded(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/** Makes a function that fills a text's {name} slots, and picks its plural by `count`. */
export function translator(strings) {
  return (key, values = {}) => {
    let text = strings[key] ?? key;
    if (typeof text !== "string") text = text[plurals.select(values.count)] ?? text.other;
    return text.replace(/\{(\w+)\}/g, (slot, name) => {
      const value = values[name] ?? slot;
      return typeof value === "number" ? value.toLocaleString(language) : value;
    });
  };
}

// Read at first use, so that a page whose scripts say nothing need not carry it.
let siteText;
export const t = (key, values) => (siteText ??= translator(globalThis.puzzleryText ?? {}))(key, values);

export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const twoDigits = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}
