// Opens the last known score when the server cannot be reached. device.js keeps the scores.
const FILES = "referee-files-{{ version }}";
const PATIENCE_MILLISECONDS = 4000;
let divertedTo; // spares a second wait for a server that has just failed

addEventListener("install", (event) => {
  event.waitUntil(caches.open(FILES).then((cache) => cache.addAll({{ files|tojson }})));
  skipWaiting();
});

addEventListener("activate", (event) => event.waitUntil(tidy()));

async function tidy() {
  const old = (await caches.keys()).filter((name) => name.startsWith("referee-files-") && name !== FILES);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function whole(request) {
  const response = await fetch(request);
  // A page may fall silent halfway. A download may take as long as it needs.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) await response.clone().blob();
  return response;
}

// A race, because giving fetch a signal would cost the request its referrer.
const inTime = (request) =>
  Promise.race([whole(request), new Promise((_, fail) => setTimeout(fail, PATIENCE_MILLISECONDS))]);

async function page(request) {
  const scores = await caches.open("referee-scores");
  const last = (await scores.keys()).at(-1);
  if (!last) return fetch(request);
  const response = request.url === divertedTo ? undefined : await inTime(request).catch(() => {});
  divertedTo = undefined;
  if (response?.status === 404) await scores.delete(request, { ignoreVary: true });
  if (response && ![502, 503, 504].includes(response.status)) return response;
  const kept = await scores.match(request, { ignoreVary: true });
  if (kept) return kept;
  divertedTo = last.url;
  return Response.redirect(last.url);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.url.includes("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? inTime(request)));
  }
});
