// Asks the server for a form's verdict at every change.
import { address, form, keep } from "./draft.js";
import { element, on, one, parse, request, swap } from "./page.js";

let latest = 0;

async function judge() {
  const mine = ++latest;
  const result = one("#result");
  form.classList.add("stale");
  // A new address keeps the browser busy, so a quick verdict goes first. A score cannot wait.
  const keeping = !form.dataset.api && setTimeout(keep, 100);
  try {
    const response = await request(address(), { headers: { "X-Fragment": "1" } });
    if (response.redirected) return location.replace(response.url);
    const fresh = parse(await response.text());
    if (!one("#result", fresh)) throw new Error("not a verdict");
    if (mine !== latest) return;
    for (const part of [...fresh.body.children]) swap(part);
    clearTimeout(keeping);
    if (keeping) keep();
    // A whole hand pushes its verdict under the keyboard.
    if (one("[data-partner]")?.offsetParent && one(".verdict", result)) result.scrollIntoView({ block: "nearest" });
  } catch {
    if (mine !== latest) return;
    const { offline } = result.dataset;
    if (result.textContent !== offline) result.replaceChildren(element("p", { className: "notice" }, offline));
    for (const note of [one("#note"), one("#save-note")]) note?.replaceChildren();
    setTimeout(() => mine === latest && judge(), 1500);
  }
  form.classList.remove("stale");
}

on("input", "[data-question]", judge);
on("input", "[data-question][data-api], [data-keep]", keep);
