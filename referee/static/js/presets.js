// A preset only fills in the house rules, and is lit while they are still as it left them.
import { all, changed, on, one } from "./page.js";

const inputs = all(".house .tick input");
const box = (input) => input.type === "checkbox";
let lit;

function rulesOf(preset) {
  const players = one("[name=players]:checked")?.value ?? all("#line-up [name=players]").length;
  return new URLSearchParams(`${preset.search}&${preset.dataset[`for${players}`] ?? ""}`);
}

function apply(preset) {
  const rules = rulesOf(preset);
  for (const input of inputs) input[box(input) ? "checked" : "value"] = rules.get(input.name) ?? "";
}

function light() {
  const agrees = (input, value) => (box(input) ? input.checked === Boolean(value) : (input.value || input.placeholder) === (value ?? input.placeholder));
  lit = all("[data-preset]").find((preset) => inputs.every((input) => agrees(input, rulesOf(preset).get(input.name))));
  for (const preset of all("[data-preset]")) preset.ariaCurrent = preset === lit;
}

on("click", "[data-preset]", (preset, event) => {
  event.preventDefault();
  apply(preset);
  changed(preset);
});
on("input", "[name=players][type=radio]", () => lit && apply(lit));
on("reseated", "form", () => lit && apply(lit));
on("input", "form", light);
light();
