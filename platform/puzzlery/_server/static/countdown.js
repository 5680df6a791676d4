// Counts down from the server's figure, so that a wrong clock on this device does not matter.

import { clock } from "./text.js";

// Spreads everyone's reload over a few seconds.
const SPREAD_MS = 4_000;

const shown = document.getElementById("countdown");
const opensAt = Date.now() + shown.dataset.seconds * 1000;

const timer = setInterval(() => {
  const seconds = (opensAt - Date.now()) / 1000;
  shown.textContent = clock(Math.ceil(seconds));
  if (seconds <= 0) {
    clearInterval(timer);
    setTimeout(() => location.reload(), Math.random() * SPREAD_MS);
  }
}, 250);
