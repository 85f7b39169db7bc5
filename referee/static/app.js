import "./controls.js";
import "./deck.js";
import "./verdict.js";
import "./live.js";
import "./outbox.js";
import "./device.js";
