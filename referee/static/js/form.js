// The page's own form: reading it, and filling it in.
import { all, changed, one } from "./page.js";

export const form = one("[data-question], [data-keep]");
export const path = form?.dataset.question ?? location.pathname;

const FIXED = ["csrf_token", "type", "round"];

export function query() {
  const values = new URLSearchParams(new FormData(form));
  for (const name of new Set(values.keys())) if (FIXED.includes(name) || !values.getAll(name).join("").trim()) values.delete(name);
  return values;
}

export function set(name, texts) {
  all(`input[name=${name}]`, form).forEach((input, index) => {
    if ("fixed" in input.dataset) return;
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = (texts.length ? texts : [""]).includes(input.value);
    else input.value = texts[index] ?? "";
  });
}

export function fill(values) {
  for (const name of new Set(all("input[name]", form).map((input) => input.name))) if (!FIXED.includes(name)) set(name, values.getAll(name));
  changed(form, "slip");
}

// The server has brought the fields that the player left alone up to date with the match's marks.
export function follow(fresh) {
  // With other people at the table it is another form, which takes up what was entered.
  if (one("#marks", fresh).dataset.table !== one("#marks").dataset.table) location.reload();
  const before = String(query());
  for (const [name, texts] of Object.entries(JSON.parse(one("#marks", fresh).textContent))) set(name, texts);
  if (String(query()) !== before) changed(form, "marks");
}

// For reload, Back and sharing. A score's address only names its slip, which holds the rest.
export function keepInAddress() {
  const values = query();
  // By its id, a table that Back leads to knows that its match has been started.
  if (!form.dataset.question && !form.matches(".seating")) values.delete("id");
  try {
    history.replaceState(null, "", "draft" in form.dataset ? `${path}?id=${encodeURIComponent(values.get("id"))}` : `${path}?${values}`);
  } catch {
    // Safari refuses more than 100 of these in a few seconds; the next tap catches up.
  }
}
