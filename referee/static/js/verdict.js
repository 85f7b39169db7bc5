// Shows a form's verdict after every change.
import { address, form, keep } from "./draft.js";
import { element, on, one, parse, request, swap } from "./page.js";

const MILLISECONDS = { toHide: 400, toRetry: 1500 };
let latest = 0;
let hiding;

async function judge() {
  const mine = ++latest;
  const result = one("#result");
  // An old verdict must not stand beside new cards, but hiding it at once would flicker.
  hiding ??= setTimeout(() => form.classList.add("stale"), MILLISECONDS.toHide);
  try {
    const response = await request(address(), { headers: { "X-Fragment": "1" } });
    if (response.redirected) return location.replace(response.url);
    const fresh = parse(await response.text());
    if (!one("#result", fresh)) throw new Error("not a verdict");
    if (mine !== latest) return;
    for (const part of fresh.children) swap(part);
    // A whole hand pushes its verdict under the keyboard.
    if (one("[data-partner]")?.offsetParent && one(".verdict", result)) result.scrollIntoView({ block: "nearest" });
  } catch {
    if (mine !== latest) return;
    const { offline } = result.dataset;
    if (result.textContent !== offline) result.replaceChildren(element("p", { className: "notice" }, offline));
    for (const note of [one("#note"), one("#save-note")]) note?.replaceChildren();
    setTimeout(() => mine === latest && judge(), MILLISECONDS.toRetry);
  }
  hiding = clearTimeout(hiding);
  form.classList.toggle("stale", false);
}

on("input", "[data-question]", judge);
on("input", "[data-question], [data-keep]", keep);
