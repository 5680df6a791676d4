// On every page, a double click or tap does not undo itself on a tick box or a fold.
//
// Other controls are left alone here, because a game's keys are meant to be pressed twice.

import { ignoreSecondPresses } from "./second-press.js";

ignoreSecondPresses("summary, [type=checkbox], label:has([type=checkbox])");
