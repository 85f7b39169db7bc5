// Shows what other phones have entered, by asking for each match's version every second.
import { all, leave, load, one, request, swap } from "./page.js";
import { lifted } from "./taps.js";
import { judge } from "./verdict.js";

const connection = one("#connection");
const seen = new Map(all("[data-poll]").map(({ dataset }) => [dataset.poll, dataset.version]));
let latest = 0;

export async function refresh() {
  if (one("[data-question]")) return judge();
  const mine = ++latest;
  const fresh = await load(location.href);
  await lifted();
  if (mine !== latest) return;
  if (!one("[data-live]", fresh)) throw new Error("not this page");
  // A rematch that begins while its match is on the screen leads the whole table on.
  if (!one("#to-rematch") && one("#to-rematch", fresh)) await leave(one("#to-rematch", fresh).getAttribute("href"));
  for (const { dataset } of all("[data-poll]", fresh)) seen.set(dataset.poll, dataset.version);
  all("[data-live]", fresh).forEach(swap);
  document.dispatchEvent(new Event("refreshed"));
}

// A match that has been deleted has no version, and may get one back.
async function check([url, before]) {
  const response = await request(url);
  const ours = response.headers.get("Content-Type")?.includes("json"); // and not a Wi-Fi's sign-in page
  if (!ours || (!response.ok && response.status !== 404)) throw new Error("no answer");
  const now = response.ok && (await response.json());
  const version = now ? `${now.version}${now.rematch ? " rematch" : ""}` : "";
  if (version === before) return;
  if (!version || !before) return location.reload();
  await refresh();
  if (seen.get(url) === before) seen.set(url, version);
}

async function poll() {
  try {
    if (!document.hidden) await Promise.all([...seen].map(check));
    connection.textContent = "";
  } catch {
    if (one(".screen[data-live]")) connection.textContent ||= connection.dataset.lost;
  }
  setTimeout(poll, 1000);
}

if (seen.size && one("[data-live], [data-question], [data-version='']")) poll();
