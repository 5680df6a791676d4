// A double click, a double tap or a held Enter counts as one press.
//
// The first press may open a dialog, close one, remove a row or load another page, so the second
// would land on a control that the person did not aim at.

import { ignore, ignoreSecondPresses, isOn } from "./second-press.js";

ignoreSecondPresses("a, button, summary, [type=checkbox], [type=radio], label:has([type=checkbox], [type=radio])");
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && isOn(event, "button, input") && ignore(event), true);
