// The page of one of a game's tools.

import { stored } from "./dom.js";
import { basicHost } from "./host.js";
import { embedded } from "./text.js";

const setup = embedded("setup");
const { mount } = await import(setup.module);
const memory = stored(`tool:${setup.game}:${setup.tool}`);
mount(document.getElementById("tool"), { ...basicHost(setup), memory });
