// Keeps a half-filled form in the address bar, for reload and Back, and a score on the phone too.
import { on, one, storage } from "./page.js";

export const form = one("[data-question], [data-keep]");
const path = form?.dataset.question ?? location.pathname;
const draft = form?.dataset.draft && `draft:${form.dataset.draft}`;
// A draft that another phone's entry got ahead of. It stays until it is saved or discarded.
const overtaken = `overtaken:${path}`;
let addressDue;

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
  addressDue = clearTimeout(addressDue);
  try {
    history.replaceState(null, "", address());
  } catch {
    // Safari refuses more than 100 of these in a few seconds; the next tap catches up.
  }
}

// A new score's draft is filed under its deal's number. A correction's needs its version as well.
export function keep() {
  if (draft) storage[draft] = form.elements.round ? query("id") : query("id", "version");
  if (storage[overtaken]) keepOvertaken();
  // A new address keeps the browser busy, so it waits until the verdict is out, or for the next tap.
  addressDue ??= setTimeout(keepInAddress, 200);
}

export const keepOvertaken = () => draft && (storage[overtaken] = query("id"));

// `of` is a form's data attributes.
export function discard(of) {
  delete storage[`draft:${of.draft}`];
  delete storage[`overtaken:${of.question}`];
}

const kept = draft && (storage[overtaken] ?? storage[draft]);
const [left, due] = storage.behind?.split(" ") ?? [];
delete storage.behind;
if (left === location.href) location.replace(due);
else if (kept && !location.search) location.replace(`${path}?${kept}`);
else if (form?.dataset.api) keepInAddress();

addEventListener("click", () => addressDue && keepInAddress(), { capture: true });
// A reload may come sooner still. The page that it brings catches up.
addEventListener("pagehide", () => addressDue && (storage.behind = `${location.href} ${address()}`));

on("click", "[data-drop-draft]", () => discard(form.dataset));
on("click", "[data-clear]", () => {
  discard(form.dataset);
  location.replace(`${path}?clear`);
});

// A page that comes back from the browser's memory may show an old score.
addEventListener("pageshow", (event) => event.persisted && location.reload());
