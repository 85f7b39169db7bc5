// Keeps a form in the address bar and on the phone, and asks the server for its verdict.
import { on, one, parse, request, storage, swap } from "./page.js";

const form = one("[data-question], [data-keep]");
const address = form?.dataset.question ?? location.pathname;
const draft = form?.dataset.draft && `draft:${form.dataset.draft}`;
let latest = 0;

function query(...without) {
  const values = new URLSearchParams(new FormData(form));
  for (const name of ["csrf_token", "id", "type", "round", ...without]) values.delete(name);
  for (const name of new Set(values.keys())) {
    if (!values.getAll(name).some(Boolean)) values.delete(name);
  }
  return values;
}

function keepInAddress() {
  try {
    history.replaceState(null, "", `${address}?${query()}`);
  } catch {
    // Safari refuses more than 100 of these in a few seconds; the next tap catches up.
  }
}

async function judge() {
  const mine = ++latest;
  const result = one("#result");
  form.classList.add("stale");
  try {
    const response = await request(`${address}?${query()}`, { headers: { "X-Fragment": "1" } });
    const fresh = parse(await response.text());
    if (!one("#result", fresh)) throw new Error("not a verdict");
    if (mine !== latest) return;
    for (const part of [...fresh.body.children]) swap(part);
    // A whole hand pushes its verdict under the keyboard.
    if (one("[data-partner]")?.offsetParent && one(".verdict", result)) result.scrollIntoView({ block: "nearest" });
  } catch {
    if (mine !== latest) return;
    const notice = { className: "notice", textContent: result.dataset.offline };
    if (result.textContent !== notice.textContent) {
      result.replaceChildren(Object.assign(document.createElement("p"), notice));
    }
    for (const note of [one("#note"), one("#save-note")]) note?.replaceChildren();
    setTimeout(() => mine === latest && judge(), 1500);
  }
  form.classList.remove("stale");
}

if (draft && storage[draft] && !location.search) {
  location.replace(`${address}?${storage[draft]}`);
} else if (form) {
  if (draft) keepInAddress();
  on("input", "form", () => {
    if (form.dataset.question) judge();
    if (draft) storage[draft] = query("version");
    keepInAddress();
  });
}

on("click", "[data-clear]", () => {
  delete storage[draft];
  location.replace(`${address}?clear`);
});

// A page that comes back from the browser's memory may show an old score.
addEventListener("pageshow", (event) => event.persisted && location.reload());
