// Extras that browsers allow on HTTPS only. Everything else works without them.
import { one } from "./page.js";

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function keepScore() {
  caches.open("referee-scores").then((scores) => scores.add(location.pathname)).catch(() => {});
}

if (one("[data-stay-awake]")) {
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}

const worker = one("[data-worker]")?.dataset.worker;
if (worker && navigator.serviceWorker) {
  navigator.serviceWorker.register(worker).catch(() => {});
  keepScore();
  document.addEventListener("refreshed", keepScore);
}
