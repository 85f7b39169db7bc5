// Keeps a half-filled form in the address bar, for reload and Back, and a score on the phone too.
import { on, one, storage } from "./page.js";

export const form = one("[data-question], [data-keep]");
const path = form?.dataset.question ?? location.pathname;
const draft = form?.dataset.draft && `draft:${form.dataset.draft}`;

function query(...without) {
  const values = new URLSearchParams(new FormData(form));
  for (const name of ["csrf_token", "type", "round", ...without]) values.delete(name);
  for (const name of new Set(values.keys())) {
    if (!values.getAll(name).some(Boolean)) values.delete(name);
  }
  return values;
}

// It holds the entry's id, so the server can tell when this form has already been saved.
export const address = () => `${path}?${form.dataset.question ? query() : query("id")}`;

function keepInAddress() {
  try {
    history.replaceState(null, "", address());
  } catch {
    // Safari refuses more than 100 of these in a few seconds; the next tap catches up.
  }
}

// A new score's draft is filed under its deal's number. A correction's needs its version as well.
export function keep() {
  if (draft) storage[draft] = form.elements.round ? query("id") : query("id", "version");
  keepInAddress();
}

if (draft && storage[draft] && !location.search) location.replace(`${path}?${storage[draft]}`);
else if (form?.dataset.api) keepInAddress();

on("click", "[data-drop-draft]", () => delete storage[draft]);
on("click", "[data-clear]", () => {
  delete storage[draft];
  location.replace(`${path}?clear`);
});

// A page that comes back from the browser's memory may show an old score.
addEventListener("pageshow", (event) => event.persisted && location.reload());
