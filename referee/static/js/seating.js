// Who is playing: the app applies each tap, in the order of the taps, and the table is redrawn in place.
import { form, keepInAddress, path, query } from "./form.js";
import { all, load, on, one, swap } from "./page.js";
import { lifted } from "./taps.js";

let line = Promise.resolve();
let waiting = 0;
let refused = false;

async function redraw(tap, name) {
  const values = query();
  if (tap) values.set("tap", tap);
  if (name !== undefined) values.set("name", name);
  const fresh = await load(`${path}?${values}`);
  await lifted();
  if (!one("#line-up", fresh)) throw new Error("no table in the answer");
  for (const input of all("[data-redrawn] input:not([type])", fresh)) input.defaultValue = form.elements[input.name]?.value ?? input.defaultValue;
  all("[data-redrawn]", fresh).forEach(swap);
  for (const { id, hidden } of all("[data-toggled]", fresh)) one(`#${id}`).hidden = hidden;
  return one("#alert", fresh).textContent;
}

function send(tap, name) {
  waiting += 1;
  form.ariaBusy = true;
  line = line.then(async () => {
    const fault = await redraw(tap, name).catch(() => tap && form.dataset.failed);
    if (tap) one("#alert").textContent = fault;
    if (tap && fault) {
      refused = true;
      document.body.classList.remove("leaving");
    }
    if (fault && name) one("#name").value ||= name;
    keepInAddress();
    waiting -= 1;
    form.ariaBusy = waiting > 0;
  });
}

on("submit", ".seating", async (_, event) => {
  const button = event.submitter;
  if (button.matches("[data-tap]")) {
    event.preventDefault();
    if (button.matches(".games *")) document.body.classList.add("leaving"); // Start would start the old game
    if (button.value !== "add") return send(button.value);
    const field = one("#name");
    send("add", field.value);
    field.value = "";
    field.focus();
  } else if (waiting) {
    // Start means the table that the taps before it lead to.
    event.preventDefault();
    refused = false;
    await line;
    setTimeout(() => refused || one(`#${button.id}`)?.click());
  } else {
    keepInAddress();
  }
});

on("input", ".seating .folds", () => waiting < 2 && send());
