// The page's own form: reading it, filling it in, and keeping it in step with the match's marks.
import { all, changed, one, words } from "./page.js";

export const form = one("[data-question], [data-keep]");
export const path = form?.dataset.question ?? location.pathname;

const FIXED = ["csrf_token", "type", "round"];
const marksIn = (page) => JSON.parse(one("#marks", page)?.textContent ?? "{}");
const textOf = (name) => new FormData(form).getAll(name).join(" ").trim();
let marks = marksIn(document);

// A field that agrees with the marks is left out, and the server fills it in from the newest ones.
export function query() {
  const values = new URLSearchParams(new FormData(form));
  for (const name of new Set(values.keys())) {
    const unsaid = name in marks ? textOf(name) === marks[name] : !textOf(name);
    if (unsaid || FIXED.includes(name)) values.delete(name);
  }
  return values;
}

function set(name, texts) {
  all(`input[name=${name}]`, form).forEach((input, index) => {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = (texts.length ? texts : [""]).includes(input.value);
    else input.value = texts[index] ?? "";
  });
}

export const knownMarks = () => marks;

// Where the marks have moved on since `marksThen`, they prevail.
export function fill(values, marksThen = marks) {
  for (const name of new Set(all("input[name]", form).map((input) => input.name))) {
    if (!FIXED.includes(name) && marks[name] === marksThen[name]) set(name, values.getAll(name));
  }
  changed(form, "slip");
}

// Takes over what other phones have marked, in the fields that this one has not touched.
export function follow(fresh, sent) {
  const [before, now] = [marks, marksIn(fresh)];
  const untouched = Object.keys(before).filter((name) => !sent.has(name) && textOf(name) === before[name]);
  const moved = untouched.filter((name) => now[name] !== before[name]);
  marks = now;
  for (const name of moved.filter((name) => name in now)) {
    set(name, all(`[name=${name}]:not([type=radio])`, form).length > 1 ? words(now[name]) : [now[name]]);
  }
  if (moved.length) changed(form, "marks");
}

// For reload, Back and sharing. A score's address only names its slip, which holds the rest.
export function keepInAddress() {
  const values = query();
  if (!form.dataset.question) values.delete("id");
  try {
    history.replaceState(null, "", "draft" in form.dataset ? `${path}?id=${encodeURIComponent(values.get("id"))}` : `${path}?${values}`);
  } catch {
    // Safari refuses more than 100 of these in a few seconds; the next tap catches up.
  }
}
