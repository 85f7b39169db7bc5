// Shows what other phones have entered, by asking for the match's version every second.
import { all, one, parse, request, swap } from "./page.js";

const main = one("main");
const connection = one("#connection");
let latest = 0;

export async function refresh() {
  const mine = ++latest;
  const response = await request(location.href);
  if (response.redirected) return location.replace(response.url); // this form has been saved
  const fresh = parse(await response.text());
  const version = one("[data-version]", fresh)?.dataset.version;
  if (mine !== latest || !version) return;
  main.dataset.version = version;
  all("[data-live]", fresh).forEach(swap);
  document.dispatchEvent(new Event("refreshed"));
}

async function poll() {
  if (!document.hidden) {
    try {
      const response = await request(main.dataset.poll);
      if (response.status === 404) return location.reload(); // deleted on another phone
      const { version } = await response.json();
      if (String(version) !== main.dataset.version) await refresh();
      connection.textContent = "";
    } catch {
      if (one(".screen[data-live]")) connection.textContent ||= connection.dataset.lost;
    }
  }
  setTimeout(poll, 1000);
}

if (main.dataset.poll && one("[data-live]")) poll();
