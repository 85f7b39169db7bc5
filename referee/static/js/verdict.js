// Shows a form's verdict after every change. Asking never writes to the match.
import { follow, form, keepInAddress, path, query, set } from "./form.js";
import { changed, element, load, on, one, storage, swap, words } from "./page.js";
import { lifted } from "./taps.js";

const MILLISECONDS = { toHide: 400, toRetry: 1500 };
let asking, due;

async function ask() {
  due = false;
  try {
    const fresh = await load(`${path}?${query()}`);
    if (!one("#result", fresh)) throw new Error("not a verdict");
    await lifted();
    if (!due) follow(fresh);
    if (due) return;
    for (const part of [...fresh.children]) swap(part);
    keepInAddress();
    form.dispatchEvent(new Event("judged"));
  } catch {
    const result = one("#result");
    const { offline } = result.dataset;
    if (result.textContent !== offline) result.replaceChildren(element("p", { className: "notice" }, offline));
    for (const id of ["note", "save-note", "fault"]) one(`#${id}`)?.replaceChildren();
    if (!due) setTimeout(judge, MILLISECONDS.toRetry);
  }
}

// One request at a time, so that answers come in the order of their taps.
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

on("input", "[data-question], [data-keep]", () => {
  keepInAddress();
  if (form.dataset.question) judge();
});

// What was entered here lasts for the deal, unless the match has noted something else since.
function remember({ deal, remembers }) {
  const [names, address] = [words(remembers), new URLSearchParams(location.search)];
  const noted = (name) => `${deal} ${form.elements[`seen_${name}`].value}=`;
  const recalled = (name) => storage.get(`asked-${name}`)?.split(noted(name))[1];
  const kept = names.filter((name) => !address.has(name) && recalled(name));
  const keep = () => names.forEach((name) => storage.set(`asked-${name}`, noted(name) + form.elements[name].value));
  for (const name of kept) set(name, [recalled(name)]);
  if (kept.length) changed(form, "slip");
  on("input", "[data-deal]", keep);
  on("click", "[data-clear]", () => names.forEach((name) => storage.remove(`asked-${name}`)));
}

if (form?.dataset.deal) remember(form.dataset);

// A page that comes back from the browser's memory may show an old score.
addEventListener("pageshow", (event) => event.persisted && location.reload());
