// Shows what other phones have entered, by asking for the evening's version every second.
import { all, leave, load, one, request, swap } from "./page.js";
import { lifted } from "./taps.js";
import { judge } from "./verdict.js";

const connection = one("#connection");
let watched = { ...one("[data-poll]")?.dataset };
let latest = 0;
let posting = false; // a reload would cut off the answer to this page's own Delete

export async function refresh() {
  if (one("[data-question]")) return judge();
  const mine = ++latest;
  const fresh = await load(location.href);
  await lifted();
  if (mine !== latest) return;
  if (!one("[data-live]", fresh)) throw new Error("not this page");
  // A rematch that begins while its match is on the screen leads the whole table on.
  if (!one("#to-rematch") && one("#to-rematch", fresh)) await leave(one("#to-rematch", fresh).getAttribute("href"));
  watched = { ...one("[data-poll]", fresh)?.dataset };
  all("[data-live]", fresh).forEach(swap);
  document.dispatchEvent(new Event("refreshed"));
}

// A match that has been deleted has no version, and may get one back.
async function check({ poll: url, version: before }) {
  const response = await request(url);
  const ours = response.headers.get("Content-Type")?.includes("json"); // and not a Wi-Fi's sign-in page
  if (!ours || (!response.ok && response.status !== 404)) throw new Error("no answer");
  const version = response.ok ? (await response.json()).evening : "";
  if (version === before || posting) return;
  if (!version || !before || one("[data-gone]")) return location.reload();
  await refresh();
  if (watched.version === before) watched.version = version;
}

addEventListener("submit", (event) => (posting = !event.defaultPrevented));

async function poll() {
  try {
    if (!document.hidden) await check(watched);
    connection.textContent = "";
  } catch {
    if (one(".screen[data-live]")) connection.textContent ||= connection.dataset.lost;
  }
  setTimeout(poll, 1000);
}

if (watched.poll && one("[data-live], [data-question], [data-gone]")) poll();
