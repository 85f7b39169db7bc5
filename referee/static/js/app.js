// In this order: a form is set straight before it is drawn, and drawn before it is judged.
import "./taps.js";
import "./presets.js";
import "./controls.js";
import "./deck.js";
import "./verdict.js";
import "./seating.js";
import "./live.js";
import "./saving.js";
import "./board.js";
import "./device.js";

// Few pages need it, and its links also work without it.
const files = async () => document.querySelector("[data-file]") && import("./files.js").catch(() => {});

document.addEventListener("refreshed", files);
files().then(() => document.documentElement.classList.add("ready"));
