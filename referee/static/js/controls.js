// Steppers, the number pad, and the other small controls of a form.
import { all, changed, element, on, one, shown, storage } from "./page.js";

const DOUBLE_TAP = { milliseconds: 350, onACard: 600, pixels: 20 }; // a stray card is easy to miss
const keypad = one(".keypad");
let target; // the field that the number pad fills
let replacing = true;

function set(input, value) {
  input.value = value;
  changed(input);
}

function aim(input) {
  target?.classList.remove("current");
  target = input;
  target?.classList.add("current");
  replacing = true;
}

// data-when="way=cards way=counts" shows a part while one of those choices is made.
function reveal() {
  let values;
  for (const part of all("[data-when]")) {
    values ??= new FormData(part.closest("form"));
    const choices = part.dataset.when.trim().split(" ").map((choice) => choice.split("="));
    part.hidden = !choices.some(([name, value]) => values.get(name) === value);
  }
  // A seat that has left the table cannot stay chosen.
  for (const radio of all("label[hidden] :checked, .seat[hidden] :checked")) radio.checked = false;
  if (!keypad) return;
  const fields = all("[data-keypad]").filter(shown);
  keypad.hidden = !fields.length;
  if (!fields.includes(target)) aim(fields[0]);
}

on("input", "form", reveal);
reveal();
for (const input of all("[data-no-keyboard]")) input.inputMode = "none";

on("focusin", "[data-keypad]", aim);
on("click", ".keypad button", ({ value }) => {
  const fields = all("[data-keypad]").filter(shown);
  if (value === "next") return aim(fields[(fields.indexOf(target) + 1) % fields.length]);
  set(target, value === "erase" ? target.value.slice(0, -1) : (replacing ? "" : target.value) + value);
  replacing = false;
});

on("click", "[data-step]", (button) => {
  const input = one("input", button.parentNode);
  set(input, Math.max(0, (Number(input.value) || 0) + Number(button.dataset.step)));
});

// A second tap clears an optional choice, such as the briscola.
const chosen = new WeakSet(all("[data-optional]:checked"));
on("click", "[data-optional]", (radio) => {
  const again = chosen.has(radio);
  for (const other of radio.form.elements[radio.name]) chosen.delete(other);
  if (!again) return chosen.add(radio);
  one(`[name=${radio.name}][value=""]`, radio.form).checked = true;
  changed(radio);
});

on("click", "[data-end-at]", (button) => {
  for (const input of all("[data-ending]")) {
    set(input, input.name === button.dataset.endAt ? button.value : "");
  }
});

on("click", "[data-tick]", (button) => {
  for (const name of button.dataset.tick.split(" ")) button.form.elements[name].checked = true;
  changed(button);
});

on("click", "[data-carry]", (link) => {
  const url = new URL(link.href);
  url.searchParams.set(link.dataset.carry, one(`[name=${link.dataset.carry}]`).value);
  if (!one("[data-poll]")) link.href = url; // a match remembers by itself
});

// Plain HTTP has neither sharing nor the clipboard API, but it has the old copy command.
function copy(text) {
  const field = element("input", { value: text, readOnly: true, className: "unseen" });
  document.body.prepend(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

on("click", "[data-share]", (link, event) => {
  if (navigator.share) navigator.share({ url: link.href }).catch(() => {});
  else if (copy(link.href)) link.textContent = link.dataset.share;
  else return;
  event.preventDefault();
  link.focus();
});

on("click", "body", (_, { target }) => {
  if (!target.closest(".menu summary")) one(".menu").open = false;
});
on("keydown", ".menu", (menu, { key }) => key === "Escape" && (menu.open = false));

// Remembered across pages: the second half of a double tap lands on whatever comes next.
on("click", "a, form[method=post] button:not([type])", (tapped, event) => {
  const [time, x, y] = JSON.parse(storage.tapped ?? "[]");
  const near = Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP.pixels;
  const soon = Math.abs(Date.now() - time) < DOUBLE_TAP[tapped.matches(".card") ? "onACard" : "milliseconds"];
  if (near && soon && event.detail && tapped.form) event.preventDefault();
  else storage.tapped = JSON.stringify([Date.now(), event.clientX, event.clientY]);
});
