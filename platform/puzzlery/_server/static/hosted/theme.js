// Our theme, under the names that the SDK gives its colours.

const COLOURS = {
  "--hue": "key g_key a_puzmo",
  "--accent": "keyStrong player a_anchor",
  "--on-accent": "playerFG",
  "--on-bright": "keyFG subBrandFG alwaysDark g_textDark",
  "--sun": "keyLight",
  "--sky": "subBrand",
  "--lilac": "playerLight",
  "--mint": "alt1",
  "--rose": "alt2",
  "--tangerine": "alt3",
  "--ink": "fg a_headerText",
  "--line": "g_outline",
  "--shade": "g_blank",
  "--paper": "a_bg g_bg",
  "--surface": "a_bgAlt a_table g_bgAlt",
  "--sunken": "a_infoBG a_tableAlt a_inlineTag g_bgDark",
};

function hex(colour) {
  const probe = document.getElementById("play").appendChild(document.createElement("i"));
  probe.style.color = colour;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g).slice(0, 3);
  probe.remove();
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}

export function theme() {
  const isDark = hex("light-dark(white, black)") === "#000000";
  const colours = Object.entries(COLOURS).flatMap(([token, names]) => {
    const colour = hex(`var(${token})`);
    return names.split(" ").map((name) => [name, colour]);
  });
  return {
    name: document.documentElement.dataset.theme,
    type: isDark ? "dark" : "light",
    error: isDark ? "#ff8a9e" : "#c4183c",
    alwaysLight: "#ffffff",
    g_textLight: "#ffffff",
    g_unsolved: "#C2C2C2",
    ...Object.fromEntries(colours),
  };
}
