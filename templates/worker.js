// Opens the last known score when the server cannot be reached. device.js keeps the scores.
const FILES = "referee-files-{{ version }}";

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

async function page(request) {
  const scores = await caches.open("referee-scores");
  const last = (await scores.keys()).at(-1);
  try {
    const response = await fetch(request);
    if (response.status === 404) await scores.delete(request);
    if (!last || ![502, 503, 504].includes(response.status)) return response;
  } catch (error) {
    if (!last) throw error;
  }
  return (await scores.match(request, { ignoreVary: true })) ?? Response.redirect(last.url);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.url.includes("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
