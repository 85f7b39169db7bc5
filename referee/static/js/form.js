// The page's own form: reading it, filling it in, and keeping it in step with the match's marks.
import { all, byPlayer, changed, on, one, words } from "./page.js";

export const form = one("[data-question], [data-keep]");
export const path = form?.dataset.question ?? location.pathname;

const FIXED = ["csrf_token", "type", "round"];
const marksIn = (page) => JSON.parse(one("#marks", page)?.textContent ?? "{}");
const textOf = (name) => new FormData(form).getAll(name).join(" ").trim();
const boxesOf = (name) => all(`[name=${name}]:not([type=radio])`, form);
// A count has a box for each side, and each follows the marks on its own.
const byBox = (name, texts) => (boxesOf(name).length > 1 ? texts : [texts.join(" ").trim()]);
const markedByBox = (name, from) => byBox(name, words(from[name] ?? ""));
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
    if (FIXED.includes(name) || name.startsWith("seen_")) continue;
    if (marks[name] === marksThen[name]) set(name, values.getAll(name));
    else if (name in marks) {
      const [then, own] = [markedByBox(name, marksThen), byBox(name, values.getAll(name))];
      set(name, markedByBox(name, marks).map((text, box) => (text === then[box] ? (own[box] ?? text) : text)));
    }
  }
  changed(form, "slip");
}

// Takes over what other phones have marked, in the boxes that this one has not touched.
export function follow(fresh, sent) {
  const [before, now, shown] = [marks, marksIn(fresh), new FormData(form)];
  marks = now;
  let moved = Object.keys(before).some((name) => !(name in now));
  for (const name of Object.keys(before).filter((name) => name in now)) {
    const [old, own] = [markedByBox(name, before), byBox(name, shown.getAll(name))];
    const told = sent.has(name) ? byBox(name, sent.getAll(name)) : old;
    const texts = markedByBox(name, now).map((text, box) => (own[box] === old[box] && told[box] === old[box] ? text : own[box]));
    set(`seen_${name}`, [now[name]]);
    if (String(texts) === String(own)) continue;
    set(name, texts);
    moved = true;
  }
  if (moved) changed(form, "marks");
}

// Until the match answers, a count that was touched is the player's, even if it was put back.
on("input", ".stepper input", (box, event) => {
  const seen = form.elements[`seen_${box.name}`];
  if (seen && byPlayer(event)) seen.value = words(seen.value).map((count, side) => (boxesOf(box.name)[side] === box ? "-" : count)).join(" ");
});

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
