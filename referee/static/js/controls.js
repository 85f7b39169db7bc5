// Steppers, the number pad, and the other small controls of a form.
import { all, changed, element, leave, on, one, shown } from "./page.js";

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
    values ??= new FormData(part.closest("form") ?? one("main .work form"));
    const choices = part.dataset.when.trim().split(" ").map((choice) => choice.split("="));
    part.hidden = !choices.some(([name, value]) => (values.get(name) ?? "") === value);
  }
  // A seat that has left the table cannot stay chosen.
  for (const radio of all("label[hidden] :checked")) radio.checked = false;
  if (one(".seat[hidden] :checked")) one(".seat [type=radio]").checked = true;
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
  if (value === "next") {
    aim(fields[(fields.indexOf(target) + 1) % fields.length]);
    return target.scrollIntoView({ block: "nearest" });
  }
  const [sign, digits] = [target.value.match(/^[-−]?/)[0], target.value.replace(/^[-−]/, "")];
  if (value === "sign") set(target, (sign ? "" : "-") + (digits === "0" ? "" : digits));
  else set(target, value === "erase" ? target.value.slice(0, -1) : (replacing ? "" : target.value) + value);
  replacing = false;
});

on("click", "[data-step]", (button) => {
  const input = one("input", button.parentNode);
  set(input, Math.max(0, (Number(input.value.normalize("NFKC")) || 0) + Number(button.dataset.step)));
});

// A second tap clears an optional choice, such as the briscola.
let chosen = all("[data-optional]:checked");
on("input", "form", () => (chosen = all("[data-optional]:checked")));
on("click", "[data-optional]", (radio) => {
  if (!chosen.includes(radio)) return;
  one(`[name=${radio.name}][value=""]`, radio.form).checked = true;
  changed(radio);
});

on("change", "[data-sends]", (input) => input.form.submit());

// A match has one way to end.
on("input", "[data-ending]", (input) => {
  for (const other of all("[data-ending]")) if (other !== input) other[other.type === "checkbox" ? "checked" : "value"] = "";
});
on("click", "[data-end-at]", (button) => set(button.form.elements[button.dataset.endAt], button.value));

// Plain HTTP has neither sharing nor the clipboard API, but it has the old copy command.
function copy(text) {
  const field = element("textarea", { value: text, readOnly: true, className: "unseen" });
  document.body.prepend(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

on("click", "[data-share]", (link, event) => {
  const { text } = link.dataset;
  if (navigator.share) navigator.share(text ? { text } : { url: link.href }).catch(() => {});
  else if (copy(text ?? link.href)) link.textContent = link.dataset.share;
  else return;
  event.preventDefault();
  link.focus();
});

on("click", "body", (_, { target }) => {
  if (!target.closest(".menu summary")) one(".menu").open = false;
});
on("keydown", ".menu", (menu, { key }) => key === "Escape" && (menu.open = false));

// A step that the next page takes over, and that Back should not return to.
on("click", "[data-replace]", (link, event) => {
  event.preventDefault();
  leave(link.href);
});
