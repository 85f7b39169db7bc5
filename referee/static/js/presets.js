// A preset only fills in the house rules, and is lit while they are still as it left them.
import { all, changed, on } from "./page.js";

const inputs = all(".house .tick input");
const box = (input) => input.type === "checkbox";
const rulesOf = (preset) => new URLSearchParams(preset.search);

function apply(preset) {
  const rules = rulesOf(preset);
  for (const input of inputs) input[box(input) ? "checked" : "value"] = rules.get(input.name) ?? "";
}

function light() {
  const agrees = (input, value) => (box(input) ? input.checked === Boolean(value) : (input.value || input.placeholder) === (value ?? input.placeholder));
  const lit = all("[data-preset]").find((preset) => inputs.every((input) => agrees(input, rulesOf(preset).get(input.name))));
  for (const preset of all("[data-preset]")) preset.ariaCurrent = preset === lit;
}

on("click", "[data-preset]", (preset, event) => {
  event.preventDefault();
  apply(preset);
  changed(preset);
});
on("input", "form", light);
light();
