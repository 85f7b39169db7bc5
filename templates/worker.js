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

const isPage = (response) => response.headers.get("Content-Type")?.startsWith("text/html");

async function whole(request) {
  const response = await fetch(request);
  // A page may fall silent halfway. A download may take as long as it needs.
  if (isPage(response)) await response.clone().blob();
  return response;
}

// A race, because giving fetch a signal would cost the request its referrer.
const inTime = (request) =>
  Promise.race([whole(request), new Promise((_, fail) => setTimeout(fail, PATIENCE_MILLISECONDS))]);

// By a script that each of our pages names, since a proxy may rewrite any header.
// A redirect hides who sent it, but a scoreboard sends none.
async function fromPortal(response, score) {
  if (response.type === "opaqueredirect") return response.url.split(/[?#]/)[0] === score.url;
  return response.status !== 401 && isPage(response) && !(await response.clone().text()).includes("/js/gate.js");
}

async function page(request) {
  const scores = await caches.open("referee-scores");
  const known = await scores.keys();
  if (!known.length) return fetch(request);
  const own = known.find(({ url }) => request.url.startsWith(url));
  const response = request.url === divertedTo ? undefined : await inTime(request).catch(() => {});
  divertedTo = undefined;
  // Outside a match a portal's page is let through, so that there is a way to sign in.
  if (response && ![502, 503, 504].includes(response.status) && !(own && (await fromPortal(response, own)))) {
    if (response.status === 404) await scores.delete(request, { ignoreVary: true });
    return response;
  }
  const kept = await scores.match(request, { ignoreVary: true });
  if (kept) return kept;
  divertedTo = (own ?? known.at(-1)).url;
  return Response.redirect(divertedTo);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.url.includes("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? inTime(request)));
  }
});
