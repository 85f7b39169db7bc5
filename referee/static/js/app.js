import "./verdict.js";
import "./controls.js";
import "./deck.js";
import "./live.js";
import "./outbox.js";
import "./device.js";
