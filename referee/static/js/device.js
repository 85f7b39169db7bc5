// What the phone itself knows or allows. Most of it needs HTTPS, and all of it is an extra.
import { all, one, request } from "./page.js";

const STYLES = {
  day: { weekday: "long", day: "numeric", month: "long" },
  weekday: { weekday: "long", day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  clock: { timeStyle: "short" },
};
let lock;

function showLocalDates() {
  for (const time of all("time")) {
    const date = new Date(time.dateTime);
    const thisYear = date.getFullYear() === new Date().getFullYear();
    const style = time.dataset.style === "day" && !thisYear ? { dateStyle: "medium" } : STYLES[time.dataset.style];
    if (!isNaN(date)) time.textContent = date.toLocaleString(document.documentElement.lang, style);
  }
}

showLocalDates();
document.addEventListener("refreshed", showLocalDates);

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => {});
}

async function keepScore() {
  try {
    const response = await request(location.pathname);
    // A captive portal may answer instead. Each of our own pages names this script.
    const isScore = response.ok && (await response.clone().text()).includes("/js/gate.js");
    if (isScore) await (await caches.open("referee-scores")).put(location.pathname, response);
  } catch {
    // The score kept before stays.
  }
}

if (one("[data-stay-awake]")) {
  stayAwake();
  // WebKit grants the lock only after a tap, and on an iPhone a tap on plain text is no click.
  for (const type of ["visibilitychange", "touchend", "click"]) document.addEventListener(type, stayAwake);
}

const worker = one("[data-worker]")?.dataset.worker;
if (worker && navigator.serviceWorker) {
  navigator.serviceWorker.register(worker).catch(() => {});
  keepScore();
  document.addEventListener("refreshed", keepScore);
}
