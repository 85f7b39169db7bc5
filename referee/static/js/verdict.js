// Shows a form's verdict after every change. In a match, asking also notes what the form knows.
import { follow, form, keepInAddress, path, query } from "./form.js";
import { byPlayer, element, load, on, one, swap } from "./page.js";
import { lifted } from "./taps.js";

const MILLISECONDS = { toHide: 400, toRetry: 1500 };
let asking, due, noting;

async function ask() {
  const [values, posting] = [query(), noting];
  due = noting = false;
  const body = new URLSearchParams([...values, ["csrf_token", form.elements.csrf_token?.value]]);
  try {
    const fresh = await (posting ? load(path, { method: "POST", body, keepalive: true }) : load(`${path}?${values}`));
    // The match has refused the marks, which is no reason to go without the verdict.
    if (posting && !one("#result", fresh)) return (due = true);
    if (!one("#result", fresh)) throw new Error("not a verdict");
    await lifted();
    follow(fresh, values);
    if (due) return;
    for (const part of [...fresh.children]) swap(part);
    keepInAddress();
    form.dispatchEvent(new Event("judged"));
  } catch {
    noting ||= posting;
    const result = one("#result");
    const { offline } = result.dataset;
    if (result.textContent !== offline) result.replaceChildren(element("p", { className: "notice" }, offline));
    for (const id of ["note", "save-note", "fault"]) one(`#${id}`)?.replaceChildren();
    if (!due) setTimeout(judge, MILLISECONDS.toRetry);
  }
}

// One request at a time, so that marks reach the match in the order of their taps.
export async function judge() {
  due = true;
  if (asking) return;
  asking = true;
  // An old verdict must not stand beside new cards, but hiding it at once would flicker.
  const hiding = setTimeout(() => form.classList.add("stale"), MILLISECONDS.toHide);
  while (due) await ask();
  clearTimeout(hiding);
  form.classList.remove("stale");
  asking = false;
}

on("input", "[data-question], [data-keep]", (_, event) => {
  keepInAddress();
  noting ||= byPlayer(event) && "notes" in form.dataset;
  if (form.dataset.question) judge();
});

// A page that comes back from the browser's memory may show an old score.
addEventListener("pageshow", (event) => event.persisted && location.reload());
