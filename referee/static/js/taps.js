// A tap lands on what the player saw: nothing may slide under a finger and take its second tap.
import { storage } from "./page.js";

const DOUBLE_TAP = { milliseconds: 600, pixels: 20 };
const ONCE = "a, button:not([type])";
const controlOf = (part) => part?.closest("label") ?? part?.closest("a, button, summary, input");
let last;
let judged = false; // a label passes its click on, after a scroll that would make it look like a second tap
let pressed = Promise.resolve();

// Before its first paint a page may not have its scale yet, so a tap can land anywhere on it.
const unseen = ({ timeStamp }) => timeStamp < (performance.getEntriesByType("paint")[0]?.startTime ?? Infinity);

function guard(event) {
  const control = controlOf(event.target);
  if (!control || !event.detail || judged) return; // a keyboard has no double tap
  const [time, x, y] = JSON.parse(storage.get("tapped") ?? "[]"); // stored, to reach the next page
  const soon = Math.abs(Date.now() - time) < DOUBLE_TAP.milliseconds;
  const second = soon && Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP.pixels;
  const there = second && controlOf(document.elementFromPoint(x, y));
  const slid = !there || !(there === last || (there.id && there.id === last?.id));
  if ((soon && time < performance.timeOrigin && unseen(event)) || (second && (slid || (control === there && control.matches(ONCE))))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    [last, judged] = [control, true];
    storage.set("tapped", JSON.stringify([Date.now(), event.clientX, event.clientY]));
  }
}

addEventListener("click", guard, { capture: true });

addEventListener("pointerdown", () => {
  judged = false;
  pressed = new Promise((lift) => {
    setTimeout(lift, 1000);
    for (const type of ["click", "pointercancel"]) addEventListener(type, () => setTimeout(lift), { once: true, capture: true });
  });
});

// The control has stayed where it was but now means something else, so a second tap is not for it.
export const meansAnotherThing = () => (last = undefined);

// Whatever redraws the page waits for this, or the control under a finger would lose its tap.
export const lifted = () => pressed;
