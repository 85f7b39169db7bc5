// The verdict comes first, so that its request is on its way while the cards are drawn.
import "./verdict.js";
import "./controls.js";
import "./deck.js";
import "./live.js";
import "./outbox.js";
import "./device.js";
