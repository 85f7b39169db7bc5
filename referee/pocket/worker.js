// Runs the app on the phone. The build writes BUILD above this line.
/* global BUILD */
import { keep, kept } from "./keeping.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const { scope } = registration;
const PARTS = `referee-parts ${scope}`; // named by content, so an update fetches only what is new
const OWN = `referee-build ${scope} ${BUILD.id}`;
const DATABASE = "/data/referee.db";
const download = fetch.bind(self);
let app; // Python, once it is awake
let turn = Promise.resolve();

async function unpacked(name) {
  const cache = await caches.open(PARTS);
  const parts = await Promise.all(BUILD.files[name].map(async ({ url }) => (await cache.match(url)).blob()));
  // eslint-disable-next-line -- start.js turns away the browsers without it
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

// Pyodide fetches its own files.
self.fetch = (url) => unpacked(String(url).split("/").pop());

async function python(snapshot) {
  const pyodide = await loadPyodide({
    indexURL: scope,
    lockFileContents: BUILD.lock,
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      if (snapshot) module.growMemory(snapshot.length); // it does not grow to fit by itself
      return module;
    },
  });
  pyodide.FS.writeFile("/app.zip", new Uint8Array(await (await unpacked("app.zip")).arrayBuffer()));
  if (!snapshot) {
    pyodide.runPython(`
import sys, zipfile
with zipfile.ZipFile("/app.zip") as files:
    files.extractall("/app", [name for name in files.namelist() if name.startswith("referee/")])
sys.path[:0] = ["/app", "/app.zip"]
from referee.pocket.bridge import Bridge
bridge = Bridge(${JSON.stringify(scope)})`);
  }
  return pyodide;
}

async function opened(pyodide) {
  const bridge = pyodide.globals.get("bridge");
  const { database = new Uint8Array(), cookies = "{}" } = await kept();
  bridge.open(database, cookies);
  return { pyodide, bridge, cookies };
}

// Snapshots are a private part of Pyodide, so the source stays as a way to start.
async function wake() {
  const snapshot = await caches.match("snapshot", { cacheName: OWN });
  const restored = await snapshot?.arrayBuffer().then((bytes) => python(new Uint8Array(bytes))).catch(console.error);
  return opened(restored ?? (await python()));
}

async function install() {
  const [parts, own] = await Promise.all([caches.open(PARTS), caches.open(OWN)]);
  const news = new BroadcastChannel(scope);
  let done = 0;
  try {
    for (const { url, integrity, size } of Object.values(BUILD.files).flat()) {
      if (!(await parts.match(url))) await parts.put(url, await download(url, { integrity }));
      news.postMessage({ done: (done += size) });
    }
    const pyodide = await python();
    await own.put("snapshot", new Response(pyodide.makeMemorySnapshot()));
    await opened(pyodide); // a trial on a copy: if it cannot be migrated, the old build stays
  } catch (error) {
    console.error(error);
    news.postMessage({ failure: done < BUILD.size ? "download" : "start", cause: error.name });
    throw error;
  }
}

async function tidy() {
  const [parts, wanted] = [await caches.open(PARTS), JSON.stringify(BUILD.files)];
  for (const request of await parts.keys()) if (!wanted.includes(request.url.slice(scope.length))) await parts.delete(request);
  for (const name of await caches.keys()) if (name.startsWith(`referee-build ${scope} `) && name !== OWN) await caches.delete(name);
  await clients.claim();
}

function ask(request, body, refusal = "") {
  const { pathname, search } = new URL(request.url);
  const headers = { "accept-language": navigator.languages.join(), referer: request.referrer, ...Object.fromEntries(request.headers) };
  const result = app.bridge.answer(JSON.stringify({ path: pathname + search, method: request.method, headers }), body, refusal);
  const [status, sent, content, changes, cookies] = result.toJs();
  result.destroy();
  return { changes, cookies, response: new Response(status === 204 ? null : content, { status, headers: JSON.parse(sent) }) };
}

// No answer leaves before what it changed is stored.
async function answer(request) {
  const body = new Uint8Array(await request.arrayBuffer());
  app ??= await wake();
  if (request.url === `${scope}awake`) return new Response();
  const { changes, cookies, response } = ask(request, body);
  try {
    const database = changes !== app.changes && app.pyodide.FS.readFile(DATABASE);
    if (database || cookies !== app.cookies) await keep(database ? { database, cookies } : { cookies });
    Object.assign(app, { changes, cookies });
    return response;
  } catch (error) {
    // Back to what is stored, and the app refuses the request in its own words.
    const { pyodide } = app;
    app = undefined;
    app = await opened(pyodide);
    return ask(request, body, error?.name === "QuotaExceededError" ? "SQLITE_FULL" : "SQLITE_READONLY").response;
  }
}

function inTurn(request) {
  const response = turn.then(() => answer(request));
  turn = response.catch(() => {});
  return response;
}

async function respond(request) {
  const own = await caches.open(OWN);
  const text = (content, type) => new Response(content, { headers: { "Content-Type": `text/${type}; charset=utf-8` } });
  if (request.url === `${scope}pocket.js`) return text(BUILD.page, "javascript");
  // The start page has something to show at once, and reloads when Python is awake.
  if (!app && request.mode === "navigate" && request.method === "GET") return text(BUILD.start, "html");
  if (!request.url.startsWith(`${scope}static/`)) return inTurn(request);
  const cached = await own.match(request.url);
  const response = cached ?? (await inTurn(request));
  if (!cached && response.ok) own.put(request.url, response.clone()).catch(() => {});
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(tidy()));
addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(respond(event.request)));
